/* SWIFFT: transform each 64-bit word, multiply by a matrix entry by entry, and add up the words. */
#ifndef KERNEL_SWIFFT_H
#define KERNEL_SWIFFT_H

#include "kernel/swifft_combine.h"
#include "kernel/swifft_smooth.h"
#include "kernel/swifft_transform.h"

#define SWIFFT_KERNELS                                                                             \
  {.transform = swifft_transform, .combine = swifft_combine, .smooth = swifft_smooth}

#endif
