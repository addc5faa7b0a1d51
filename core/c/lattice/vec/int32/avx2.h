/* 32-bit lanes on AVX2. portable.h states the contract. */
#ifndef LATTICE_VEC_INT32_AVX2_H
#define LATTICE_VEC_INT32_AVX2_H

#include "vec/avx2.h"

#include "lattice/vec/int32/common.h"

ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  const vec even = _mm256_mul_epu32((vec)a, (vec)b);
  const vec odd = _mm256_mul_epu32(vec_shift_right((vec)a, 32), vec_shift_right((vec)b, 32));
  return (uint32_vec)_mm256_blend_epi32(vec_shift_right(even, 32), odd, 0xAA);
}

ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return (uint32_vec)_mm256_min_epu32((vec)value, (vec)(value + q));
}

ALWAYS_INLINE void uint32_transpose(uint32_vec rows[INT32_LANES]) {
  vec pairs[INT32_LANES];
  vec quads[INT32_LANES];
  UNROLL
  for (size_t i = 0; i < INT32_LANES; i += 2) {
    pairs[i] = _mm256_unpacklo_epi32((vec)rows[i], (vec)rows[i + 1]);
    pairs[i + 1] = _mm256_unpackhi_epi32((vec)rows[i], (vec)rows[i + 1]);
  }
  UNROLL
  for (size_t i = 0; i < INT32_LANES; i += 4) {
    quads[i] = _mm256_unpacklo_epi64(pairs[i], pairs[i + 2]);
    quads[i + 1] = _mm256_unpackhi_epi64(pairs[i], pairs[i + 2]);
    quads[i + 2] = _mm256_unpacklo_epi64(pairs[i + 1], pairs[i + 3]);
    quads[i + 3] = _mm256_unpackhi_epi64(pairs[i + 1], pairs[i + 3]);
  }
  UNROLL
  for (size_t i = 0; i < 4; i++) {
    rows[i] = (uint32_vec)_mm256_permute2x128_si256(quads[i], quads[i + 4], 0x20);
    rows[i + 4] = (uint32_vec)_mm256_permute2x128_si256(quads[i], quads[i + 4], 0x31);
  }
}

#endif
