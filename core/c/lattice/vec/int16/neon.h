/* 16-bit lanes on NEON. portable.h states the contract. */
#ifndef LATTICE_VEC_INT16_NEON_H
#define LATTICE_VEC_INT16_NEON_H

#include "vec/neon.h"

#include "lattice/vec/int16/zipping.h"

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

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  const int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
  return (pair_sums)vpaddq_s32(low, vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

#endif
