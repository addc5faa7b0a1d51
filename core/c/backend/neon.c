#include "vec/neon.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_neon = KERNELS;
