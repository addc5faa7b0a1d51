/* The 64-point transform as 8 by 8: a table look-up for each byte, a twist, and an 8-point
 * transform across the bytes, whose root w^16 = 4 makes every twiddle a shift. */
#ifndef LATTICE_KERNEL_SWIFFT_TRANSFORM_H
#define LATTICE_KERNEL_SWIFFT_TRANSFORM_H

#include "lattice/kernel/swifft_types.h"

/* A smaller value of the same class, since 256 is -1. */
ALWAYS_INLINE int16_vec swifft_fold(int16_vec value) {
  return (value & 255) - (value >> 8);
}

ALWAYS_INLINE void swifft_butterfly(int16_vec *low, int16_vec *high, int shift) {
  const int16_vec product = (int16_vec)((uint16_vec)*high << shift);
  *high = *low - product;
  *low = *low + product;
}

/* Takes values from -64 to 319, in bit-reversed order. Differences are then at most 383 after the
 * first layer, values 17 * 383 = 6511 after the second, and 5 * 6511 = 32555 after the third. */
ALWAYS_INLINE void swifft_eight_points(int16_vec rows[8]) {
  UNROLL
  for (size_t i = 0; i < 8; i += 2) {
    swifft_butterfly(&rows[i], &rows[i + 1], 0);
  }
  UNROLL
  for (size_t i = 0; i < 8; i += 4) {
    swifft_butterfly(&rows[i], &rows[i + 2], 0);
    swifft_butterfly(&rows[i + 1], &rows[i + 3], 4);
  }
  /* The one row that its shift would overflow. */
  rows[7] = swifft_fold(rows[7]);
  UNROLL
  for (int i = 0; i < 4; i++) {
    swifft_butterfly(&rows[i], &rows[i + 4], 2 * i);
  }
}

/* Read one place late, a row has its values where the other has zeros, which pairs them up
 * without a shuffle. */
ALWAYS_INLINE int16_vec swifft_look_up(const int16_t *table, size_t first, size_t second) {
  return int16_load(table + first * SWIFFT_ROW + 1) | int16_load(table + second * SWIFFT_ROW);
}

static void swifft_transform(swifft_matrix *spectra, const uint8_t *input, size_t pairs,
                             const swifft_tables *tables) {
  NO_UNROLL
  for (size_t lane = 0; lane < SWIFFT_ROW; lane += INT16_LANES) {
    const int16_t *const table = tables->byte_transforms + lane;
    NO_UNROLL
    for (size_t pair = 0; pair < pairs; pair++) {
      const uint8_t *const bytes = input + pair * SWIFFT_PAIR_BYTES;
      int16_vec rows[8];
      /* The first byte's twist is 1. */
      rows[0] = swifft_look_up(table, bytes[0], bytes[8]);
      UNROLL
      for (size_t i = 1; i < 8; i++) {
        const int16_vec twist = int16_load(tables->twists[i] + lane);
        rows[i] = swifft_fold(swifft_look_up(table, bytes[i], bytes[8 + i]) * twist);
      }
      swifft_eight_points(rows);
      UNROLL
      for (size_t i = 0; i < 8; i++) {
        int16_store(spectra->pairs[pair] + i * SWIFFT_ROW + lane, rows[i]);
      }
    }
  }
}

#endif
