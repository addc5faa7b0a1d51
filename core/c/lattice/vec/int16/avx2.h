/* 16-bit lanes on AVX2. portable.h states the contract. */
#ifndef LATTICE_VEC_INT16_AVX2_H
#define LATTICE_VEC_INT16_AVX2_H

#include "vec/avx2.h"

#include "lattice/vec/int16/zipping.h"

ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  return (int16_vec)_mm256_mulhrs_epi16((vec)a, (vec)b);
}

ALWAYS_INLINE int16_vec int16_zip_low(int16_vec a, int16_vec b) {
  return (int16_vec)_mm256_unpacklo_epi16((vec)a, (vec)b);
}

ALWAYS_INLINE int16_vec int16_zip_high(int16_vec a, int16_vec b) {
  return (int16_vec)_mm256_unpackhi_epi16((vec)a, (vec)b);
}

ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  UNROLL
  for (size_t first = 0; first < INT16_LANES; first += 8) {
    int16_transpose_eight(rows + first);
  }
  UNROLL
  for (size_t i = 0; i < 8; i++) {
    const vec upper = (vec)rows[i];
    const vec lower = (vec)rows[i + 8];
    rows[i] = (int16_vec)_mm256_permute2x128_si256(upper, lower, 0x20);
    rows[i + 8] = (int16_vec)_mm256_permute2x128_si256(upper, lower, 0x31);
  }
}

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums)_mm256_madd_epi16((vec)a, (vec)b);
}

#endif
