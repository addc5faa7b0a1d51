/* Compiles every lattice kernel over the vector layer that was included before this file. */
#ifndef LATTICE_BACKEND_KERNELS_H
#define LATTICE_BACKEND_KERNELS_H

#include "lattice/backend/backend.h"
#include "lattice/kernel/newhope.h"
#include "lattice/kernel/ntt.h"
#include "lattice/kernel/swifft.h"

#define LATTICE_KERNELS {.ntt = NTT_KERNELS, .newhope = NEWHOPE_KERNELS, .swifft = SWIFFT_KERNELS}

#endif
