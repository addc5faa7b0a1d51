#include "vec/simd128.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_simd128 = KERNELS;
