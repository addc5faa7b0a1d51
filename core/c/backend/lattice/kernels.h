/* Compiles every lattice kernel over the vector layer that was included before this file. */
#ifndef BACKEND_LATTICE_KERNELS_H
#define BACKEND_LATTICE_KERNELS_H

#include "backend/lattice/backend.h"
#include "kernel/newhope.h"
#include "kernel/ntt.h"
#include "kernel/swifft.h"

#define LATTICE_KERNELS {.ntt = NTT_KERNELS, .newhope = NEWHOPE_KERNELS, .swifft = SWIFFT_KERNELS}

#endif
