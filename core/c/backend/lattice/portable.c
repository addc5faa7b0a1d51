#include "vec/int16/portable.h"
#include "vec/int32/portable.h"
#include "vec/pairs/portable.h"

#include "backend/lattice/kernels.h"

const lattice_kernels lattice_kernels_portable = LATTICE_KERNELS;
