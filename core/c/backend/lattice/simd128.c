#include "vec/int16/simd128.h"
#include "vec/int32/simd128.h"
#include "vec/pairs/simd128.h"

#include "backend/lattice/kernels.h"

const lattice_kernels lattice_kernels_simd128 = LATTICE_KERNELS;
