#include "vec/int16/sse2.h"
#include "vec/int32/sse2.h"
#include "vec/pairs/sse2.h"

#include "backend/lattice/kernels.h"

const lattice_kernels lattice_kernels_sse2 = LATTICE_KERNELS;
