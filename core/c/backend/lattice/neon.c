#include "vec/int16/neon.h"
#include "vec/int32/neon.h"
#include "vec/pairs/neon.h"

#include "backend/lattice/kernels.h"

const lattice_kernels lattice_kernels_neon = LATTICE_KERNELS;
