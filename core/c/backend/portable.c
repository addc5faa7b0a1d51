#include "vec/portable.h"

#include "vec/keccak_logic.h"

#include "backend/kernels.h"

const picnic_backend picnic_backend_portable = KERNELS;
