/* 32-bit lanes on SSE2. portable.h states the contract. */
#ifndef LATTICE_VEC_INT32_SSE2_H
#define LATTICE_VEC_INT32_SSE2_H

#include "vec/sse2.h"

#include "lattice/vec/int32/zipping.h"

ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  const vec even = _mm_mul_epu32((vec)a, (vec)b);
  const vec odd = _mm_mul_epu32(vec_shift_right((vec)a, 32), vec_shift_right((vec)b, 32));
  return (uint32_vec)(vec_shift_right(even, 32) | vec_andnot(vec_splat(UINT32_MAX), odd));
}

ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return value + (q & (uint32_vec)((int32_vec)value >> 31));
}

ALWAYS_INLINE uint32_vec uint32_zip_low(uint32_vec a, uint32_vec b) {
  return (uint32_vec)_mm_unpacklo_epi32((vec)a, (vec)b);
}

ALWAYS_INLINE uint32_vec uint32_zip_high(uint32_vec a, uint32_vec b) {
  return (uint32_vec)_mm_unpackhi_epi32((vec)a, (vec)b);
}

#endif
