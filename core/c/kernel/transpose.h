/* Transposes 64 by 64 bit matrices, one in each word of 64 wires. */
#ifndef KERNEL_TRANSPOSE_H
#define KERNEL_TRANSPOSE_H

#include "kernel/types.h"

/* Swaps the bits of `low` under `mask` with the bits of `high` that lie `distance` above. */
ALWAYS_INLINE void swap_bits(vec *high, vec *low, unsigned distance, vec mask) {
  const vec difference = vec_and(vec_xor(vec_shift_right(*high, distance), *low), mask);
  *low = vec_xor(*low, difference);
  *high = vec_xor(*high, vec_shift_left(difference, distance));
}

/* Transposes 8 by 8 matrices whose elements are `unit` bits wide. Row i starts i * step bytes
 * from `first`. */
ALWAYS_INLINE void transpose_eight(uint8_t *first, ptrdiff_t step, unsigned unit,
                                   const vec masks[3]) {
  vec rows[8];
  UNROLL
  for (ptrdiff_t i = 0; i < 8; i++) {
    rows[i] = vec_load(first + i * step);
  }
  UNROLL
  for (unsigned stage = 0; stage < 3; stage++) {
    const unsigned distance = 1U << stage;
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
      if ((i & distance) == 0) {
        swap_bits(&rows[i], &rows[i + distance], unit * distance, masks[stage]);
      }
    }
  }
  UNROLL
  for (ptrdiff_t i = 0; i < 8; i++) {
    vec_store(first + i * step, rows[i]);
  }
}

static void transpose_wires(wire *wires, size_t width, size_t lanes) {
  const vec bit_masks[3] = {vec_splat(0x5555555555555555), vec_splat(0x3333333333333333),
                            vec_splat(0x0F0F0F0F0F0F0F0F)};
  const vec byte_masks[3] = {vec_splat(0x00FF00FF00FF00FF), vec_splat(0x0000FFFF0000FFFF),
                             vec_splat(0x00000000FFFFFFFF)};
  const ptrdiff_t step = (ptrdiff_t)(width * sizeof(wire));
  for (size_t offset = 0; 8 * offset < lanes; offset += sizeof(vec)) {
    uint8_t *const block = (uint8_t *)wires + offset;
    /* Bits count down within a byte, so these rows are taken backwards. */
    NO_UNROLL
    for (ptrdiff_t i = 0; i < 8; i++) {
      transpose_eight(block + (8 * i + 7) * step, -step, 1, bit_masks);
    }
    NO_UNROLL
    for (ptrdiff_t i = 0; i < 8; i++) {
      transpose_eight(block + i * step, 8 * step, 8, byte_masks);
    }
  }
}

#endif
