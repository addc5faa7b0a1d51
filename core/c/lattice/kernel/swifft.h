/* SWIFFT: transform each 64-bit word, multiply by a matrix entry by entry, and add up the words. */
#ifndef LATTICE_KERNEL_SWIFFT_H
#define LATTICE_KERNEL_SWIFFT_H

#include "lattice/kernel/swifft_combine.h"
#include "lattice/kernel/swifft_smooth.h"
#include "lattice/kernel/swifft_transform.h"

#define SWIFFT_KERNELS                                                                             \
  {.transform = swifft_transform, .combine = swifft_combine, .smooth = swifft_smooth}

#endif
