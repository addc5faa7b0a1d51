/* A transposition made of zips, for the instruction sets that define those. */
#ifndef LATTICE_VEC_INT16_ZIPPING_H
#define LATTICE_VEC_INT16_ZIPPING_H

#include "lattice/vec/int16/common.h"

/* Within each 128 bits: the lanes of one half, from `a` and `b` in turn. */
ALWAYS_INLINE int16_vec int16_zip_low(int16_vec a, int16_vec b);
ALWAYS_INLINE int16_vec int16_zip_high(int16_vec a, int16_vec b);

ALWAYS_INLINE void int16_shuffle_rows(int16_vec to[8], const int16_vec from[8]) {
  UNROLL
  for (size_t i = 0; i < 4; i++) {
    to[2 * i] = int16_zip_low(from[i], from[i + 4]);
    to[2 * i + 1] = int16_zip_high(from[i], from[i + 4]);
  }
}

/* Three perfect shuffles of eight rows transpose each 128 bits of them. */
ALWAYS_INLINE void int16_transpose_eight(int16_vec rows[8]) {
  int16_vec once[8];
  int16_vec twice[8];
  int16_shuffle_rows(once, rows);
  int16_shuffle_rows(twice, once);
  int16_shuffle_rows(rows, twice);
}

#endif
