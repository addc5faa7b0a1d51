/* 16-bit lanes on NEON. portable.h states the contract. */
#ifndef VEC_INT16_NEON_H
#define VEC_INT16_NEON_H

#include "vec/neon.h"

#include "vec/int16/common.h"

ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  return (int16_vec)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

/* Three perfect shuffles of eight rows transpose them. */
ALWAYS_INLINE void int16_shuffle_rows(int16_vec to[8], const int16_vec from[8]) {
  UNROLL
  for (size_t i = 0; i < 4; i++) {
    to[2 * i] = (int16_vec)vzip1q_s16((int16x8_t)from[i], (int16x8_t)from[i + 4]);
    to[2 * i + 1] = (int16_vec)vzip2q_s16((int16x8_t)from[i], (int16x8_t)from[i + 4]);
  }
}

ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  int16_vec once[8];
  int16_vec twice[8];
  int16_shuffle_rows(once, rows);
  int16_shuffle_rows(twice, once);
  int16_shuffle_rows(rows, twice);
}

#endif
