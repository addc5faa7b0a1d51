#include "vec/portable.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_portable = KERNELS;
