/* 16-bit lanes in plain C. This file is also the contract that the other instruction sets meet. */
#ifndef LATTICE_VEC_INT16_PORTABLE_H
#define LATTICE_VEC_INT16_PORTABLE_H

#include "vec/portable.h"

#include "lattice/vec/int16/common.h"

/* Each product over 2^15, rounded to nearest with halves up. Not for -32768 times itself. */
ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  int16_vec result = {0};
  UNROLL
  for (size_t lane = 0; lane < INT16_LANES; lane++) {
    result[lane] = (int16_t)((a[lane] * b[lane] + (1 << 14)) >> 15);
  }
  return result;
}

/* Swaps lane i of row j with lane j of row i. */
ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  UNROLL
  for (size_t i = 0; i < INT16_LANES; i++) {
    UNROLL
    for (size_t j = 0; j < INT16_LANES; j++) {
      if (j < i) {
        const int16_t swapped = rows[i][j];
        rows[i][j] = rows[j][i];
        rows[j][i] = swapped;
      }
    }
  }
}

/* Lane i is a[2i] b[2i] + a[2i + 1] b[2i + 1], which must not overflow. */
ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums){a[0] * b[0] + a[1] * b[1], a[2] * b[2] + a[3] * b[3]};
}

#endif
