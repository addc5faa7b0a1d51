#include "vec/avx512.h"

#include "backend/avx512_kernels.h"

const picnic_backend picnic_backend_avx512 = AVX512_KERNELS;
