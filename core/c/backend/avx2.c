#include "vec/avx2.h"

#include "vec/keccak_logic.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_avx2 = KERNELS;
