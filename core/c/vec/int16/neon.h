/* 16-bit lanes on NEON. portable.h states the contract. */
#ifndef VEC_INT16_NEON_H
#define VEC_INT16_NEON_H

#include "vec/neon.h"

#include "vec/int16/zipping.h"

ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  return (int16_vec)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

ALWAYS_INLINE int16_vec int16_zip_low(int16_vec a, int16_vec b) {
  return (int16_vec)vzip1q_s16((int16x8_t)a, (int16x8_t)b);
}

ALWAYS_INLINE int16_vec int16_zip_high(int16_vec a, int16_vec b) {
  return (int16_vec)vzip2q_s16((int16x8_t)a, (int16x8_t)b);
}

ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  int16_transpose_eight(rows);
}

#endif
