/* The vector layer on AVX2. portable.h states the contract. */
#ifndef VEC_AVX2_H
#define VEC_AVX2_H

#include <immintrin.h>

#include "base/bytes.h"

typedef __m256i vec;
enum { VEC_LANES = 4 };

ALWAYS_INLINE vec vec_splat(uint64_t word) {
  return _mm256_set1_epi64x((long long)word);
}

ALWAYS_INLINE vec vec_load(const void *from) {
  return _mm256_loadu_si256(from);
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
  _mm256_storeu_si256(to, value);
}

ALWAYS_INLINE vec vec_gather(const uint8_t *const from[VEC_LANES], size_t offset) {
  /* Broadcast loads and blends keep clear of the busy shuffle units. */
  const vec low = _mm256_blend_epi32(vec_splat(load_word(from[0] + offset)),
                                     vec_splat(load_word(from[1] + offset)), 0xCC);
  const vec high = _mm256_blend_epi32(vec_splat(load_word(from[2] + offset)),
                                      vec_splat(load_word(from[3] + offset)), 0xCC);
  return _mm256_blend_epi32(low, high, 0xF0);
}

ALWAYS_INLINE void vec_scatter(uint8_t *const to[VEC_LANES], size_t offset, vec value) {
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    store_word(to[lane] + offset, (uint64_t)value[lane]);
  }
}

ALWAYS_INLINE void vec_gather_two(vec words[2], const uint8_t *const from[VEC_LANES],
                                  size_t offset) {
  const vec even =
      _mm256_loadu2_m128i((const void *)(from[2] + offset), (const void *)(from[0] + offset));
  const vec odd =
      _mm256_loadu2_m128i((const void *)(from[3] + offset), (const void *)(from[1] + offset));
  words[0] = _mm256_unpacklo_epi64(even, odd);
  words[1] = _mm256_unpackhi_epi64(even, odd);
}

ALWAYS_INLINE void vec_scatter_two(uint8_t *const to[VEC_LANES], size_t offset,
                                   const vec words[2]) {
  _mm256_storeu2_m128i((void *)(to[2] + offset), (void *)(to[0] + offset),
                       _mm256_unpacklo_epi64(words[0], words[1]));
  _mm256_storeu2_m128i((void *)(to[3] + offset), (void *)(to[1] + offset),
                       _mm256_unpackhi_epi64(words[0], words[1]));
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
  return _mm256_xor_si256(a, b);
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
  return _mm256_and_si256(a, b);
}

ALWAYS_INLINE vec vec_andnot(vec a, vec b) {
  return _mm256_andnot_si256(a, b);
}

ALWAYS_INLINE vec vec_shift_left(vec value, unsigned count) {
  return _mm256_slli_epi64(value, (int)count);
}

ALWAYS_INLINE vec vec_shift_right(vec value, unsigned count) {
  return _mm256_srli_epi64(value, (int)count);
}

ALWAYS_INLINE vec vec_rotate_left(vec value, unsigned count) {
  if (count % 8 == 0) {
    /* Whole bytes take one shuffle. Each byte of the pattern says where that byte comes from. */
    const uint64_t in_order = 0x0706050403020100;
    const long long low = (long long)((in_order << count) | (in_order >> (64 - count)));
    const long long high = low + 0x0808080808080808;
    return _mm256_shuffle_epi8(value, _mm256_set_epi64x(high, low, high, low));
  }
  /* More ports can add than can shift. */
  const vec shifted = count == 1 ? _mm256_add_epi64(value, value) : vec_shift_left(value, count);
  return _mm256_or_si256(shifted, vec_shift_right(value, 64 - count));
}

#endif
