#include "vec/int16/avx2.h"
#include "vec/int32/avx2.h"
#include "vec/pairs/avx2.h"

#include "backend/lattice/kernels.h"

const lattice_kernels lattice_kernels_avx2 = LATTICE_KERNELS;
