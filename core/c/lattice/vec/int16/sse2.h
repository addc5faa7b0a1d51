/* 16-bit lanes on SSE2. portable.h states the contract. */
#ifndef LATTICE_VEC_INT16_SSE2_H
#define LATTICE_VEC_INT16_SSE2_H

#include "vec/sse2.h"

#include "lattice/vec/int16/zipping.h"

/* SSE2 has no rounding product, so this takes bits 14 and 15 from the low half. */
ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  const vec high = _mm_mulhi_epi16((vec)a, (vec)b);
  const vec top_bits = _mm_srli_epi16(_mm_mullo_epi16((vec)a, (vec)b), 14);
  const vec rounded = _mm_avg_epu16(top_bits, _mm_setzero_si128());
  return (int16_vec)_mm_add_epi16(_mm_add_epi16(high, high), rounded);
}

ALWAYS_INLINE int16_vec int16_zip_low(int16_vec a, int16_vec b) {
  return (int16_vec)_mm_unpacklo_epi16((vec)a, (vec)b);
}

ALWAYS_INLINE int16_vec int16_zip_high(int16_vec a, int16_vec b) {
  return (int16_vec)_mm_unpackhi_epi16((vec)a, (vec)b);
}

ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  int16_transpose_eight(rows);
}

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums)_mm_madd_epi16((vec)a, (vec)b);
}

#endif
