/* The vector layer on SSE2. portable.h states the contract. */
#ifndef VEC_SSE2_H
#define VEC_SSE2_H

#include <emmintrin.h>

#include "base/bytes.h"

typedef __m128i vec;
enum { VEC_LANES = 2 };

ALWAYS_INLINE vec vec_splat(uint64_t word) {
  return _mm_set1_epi64x((long long)word);
}

ALWAYS_INLINE vec vec_load(const void *from) {
  return _mm_loadu_si128(from);
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
  _mm_storeu_si128(to, value);
}

ALWAYS_INLINE vec vec_gather(const uint8_t *const from[VEC_LANES], size_t offset) {
  return _mm_set_epi64x((long long)load_word(from[1] + offset),
                        (long long)load_word(from[0] + offset));
}

ALWAYS_INLINE void vec_scatter(uint8_t *const to[VEC_LANES], size_t offset, vec value) {
  store_word(to[0] + offset, (uint64_t)value[0]);
  store_word(to[1] + offset, (uint64_t)value[1]);
}

ALWAYS_INLINE void vec_gather_two(vec words[2], const uint8_t *const from[VEC_LANES],
                                  size_t offset) {
  const vec first = vec_load(from[0] + offset);
  const vec second = vec_load(from[1] + offset);
  words[0] = _mm_unpacklo_epi64(first, second);
  words[1] = _mm_unpackhi_epi64(first, second);
}

ALWAYS_INLINE void vec_scatter_two(uint8_t *const to[VEC_LANES], size_t offset,
                                   const vec words[2]) {
  vec_store(to[0] + offset, _mm_unpacklo_epi64(words[0], words[1]));
  vec_store(to[1] + offset, _mm_unpackhi_epi64(words[0], words[1]));
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
  return _mm_xor_si128(a, b);
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
  return _mm_and_si128(a, b);
}

ALWAYS_INLINE vec vec_andnot(vec a, vec b) {
  return _mm_andnot_si128(a, b);
}

ALWAYS_INLINE vec vec_shift_left(vec value, unsigned count) {
  return _mm_slli_epi64(value, (int)count);
}

ALWAYS_INLINE vec vec_shift_right(vec value, unsigned count) {
  return _mm_srli_epi64(value, (int)count);
}

ALWAYS_INLINE vec vec_rotate_left(vec value, unsigned count) {
  return _mm_or_si128(vec_shift_left(value, count), vec_shift_right(value, 64 - count));
}

#endif
