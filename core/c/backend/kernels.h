/* Compiles every kernel over the vector layer that was included before this file. */
#ifndef BACKEND_KERNELS_H
#define BACKEND_KERNELS_H

#include "backend/backend.h"
#include "kernel/keccak_single.h"
#include "kernel/product.h"
#include "kernel/shake_lanes.h"
#include "kernel/start_sponges.h"
#include "kernel/transpose.h"
#include "kernel/turbo_leaves.h"

/* The linker keeps whatever a table names, so a module without batches must not name this. */
#if defined(__wasm__) && !defined(WITH_BATCHES)
#define START_SPONGES NULL
#else
#define START_SPONGES start_sponges
#endif

/* Likewise for a module that hashes no documents. */
#if defined(__wasm__) && !defined(WITH_TREE_HASH)
#define IF_TREE_HASH(kernel) NULL
#else
#define IF_TREE_HASH(kernel) kernel
#endif

#define KERNELS                                                                                    \
  {.keccak = keccak_single,                                                                        \
   .shake_batch = shake_lanes,                                                                     \
   .transpose = transpose_wires,                                                                   \
   .add_product = add_product,                                                                     \
   .start_sponges = START_SPONGES,                                                                 \
   .turbo_keccak = IF_TREE_HASH(turbo_keccak),                                                     \
   .turbo_leaves = IF_TREE_HASH(turbo_leaves)}

#endif
