/* The vector layer on NEON, for 64-bit Arm. portable.h states the contract. */
#ifndef VEC_NEON_H
#define VEC_NEON_H

#include <arm_neon.h>

#include "base/bytes.h"

typedef uint64x2_t vec;
enum { VEC_LANES = 2 };

ALWAYS_INLINE vec vec_splat(uint64_t word) {
  return vdupq_n_u64(word);
}

ALWAYS_INLINE vec vec_load(const void *from) {
  return vreinterpretq_u64_u8(vld1q_u8(from));
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
  vst1q_u8(to, vreinterpretq_u8_u64(value));
}

ALWAYS_INLINE vec vec_gather(const uint8_t *const from[VEC_LANES], size_t offset) {
  return vreinterpretq_u64_u8(vcombine_u8(vld1_u8(from[0] + offset), vld1_u8(from[1] + offset)));
}

ALWAYS_INLINE void vec_scatter(uint8_t *const to[VEC_LANES], size_t offset, vec value) {
  store_word(to[0] + offset, vgetq_lane_u64(value, 0));
  store_word(to[1] + offset, vgetq_lane_u64(value, 1));
}

ALWAYS_INLINE void vec_gather_two(vec words[2], const uint8_t *const from[VEC_LANES],
                                  size_t offset) {
  const vec first = vec_load(from[0] + offset);
  const vec second = vec_load(from[1] + offset);
  words[0] = vzip1q_u64(first, second);
  words[1] = vzip2q_u64(first, second);
}

ALWAYS_INLINE void vec_scatter_two(uint8_t *const to[VEC_LANES], size_t offset,
                                   const vec words[2]) {
  vec_store(to[0] + offset, vzip1q_u64(words[0], words[1]));
  vec_store(to[1] + offset, vzip2q_u64(words[0], words[1]));
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
  return veorq_u64(a, b);
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
  return vandq_u64(a, b);
}

ALWAYS_INLINE vec vec_andnot(vec a, vec b) {
  return vbicq_u64(b, a);
}

ALWAYS_INLINE vec vec_shift_left(vec value, unsigned count) {
  return value << count;
}

ALWAYS_INLINE vec vec_shift_right(vec value, unsigned count) {
  return value >> count;
}

ALWAYS_INLINE vec vec_rotate_left(vec value, unsigned count) {
  /* The halves do not overlap, and a sum lets the compiler use shift-and-accumulate. */
  return vaddq_u64(vec_shift_left(value, count), vec_shift_right(value, 64 - count));
}

#endif
