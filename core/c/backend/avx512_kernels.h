/* The AVX-512 backend has a table for each of two widths, which choose.c picks between. They differ
 * in the hashes that run in lanes. Each of the two files includes this after the vector layer. */
#ifndef BACKEND_AVX512_KERNELS_H
#define BACKEND_AVX512_KERNELS_H

#include "backend/avx512_narrow.h"
#include "backend/avx512_wipe.h"
#include "backend/backend.h"
#include "kernel/shake_lanes.h"
#include "kernel/start_sponges.h"
#include "kernel/turbo_leaves.h"

static void shake_and_wipe(size_t rate, const string_array *outputs, const selection *batch,
                           const hash_field *fields, size_t field_count, passenger *rider) {
  shake_lanes(rate, outputs, batch, fields, field_count, rider);
  wipe_upper_registers();
}

/* Only verification uses start_sponges(), and only documents the last two, so no key reaches them.
 */
#define AVX512_KERNELS                                                                             \
  {.keccak = avx512_keccak_single,                                                                 \
   .shake_batch = shake_and_wipe,                                                                  \
   .start_sponges = start_sponges,                                                                 \
   .transpose = avx512_transpose,                                                                  \
   .add_product = avx512_add_product,                                                              \
   .turbo_keccak = turbo_keccak,                                                                   \
   .turbo_leaves = turbo_leaves}

#endif
