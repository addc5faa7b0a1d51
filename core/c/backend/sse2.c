#include "vec/sse2.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_sse2 = KERNELS;
