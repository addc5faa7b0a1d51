/* Compiles every kernel over the vector layer that was included before this file. */
#ifndef BACKEND_KERNELS_H
#define BACKEND_KERNELS_H

#include "backend/backend.h"
#include "kernel/keccak_single.h"
#include "kernel/product.h"
#include "kernel/shake_lanes.h"
#include "kernel/transpose.h"

#define KERNELS                                                                                    \
  {.keccak = keccak_single,                                                                        \
   .shake_batch = shake_lanes,                                                                     \
   .transpose = transpose_wires,                                                                   \
   .add_product = add_product}

#endif
