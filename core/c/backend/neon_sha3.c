#include "vec/neon_sha3.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_neon_sha3 = KERNELS;
