#include "vec/avx2.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_avx2 = KERNELS;
