/* The vector layer in plain C: a vector of one word. This file is also the contract that the
 * other instruction sets meet. Addresses need no alignment, and shift counts are 0 to 63. */
#ifndef VEC_PORTABLE_H
#define VEC_PORTABLE_H

#include "base/bytes.h"

/* A vector is VEC_LANES independent 64-bit lanes: 1, 2, 4 or 8. */
typedef uint64_t vec;
enum { VEC_LANES = 1 };

ALWAYS_INLINE vec vec_splat(uint64_t word) {
  return word;
}

ALWAYS_INLINE vec vec_load(const void *from) {
  return load_word(from);
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
  store_word(to, value);
}

/* Lane i is the word at from[i] + offset. */
ALWAYS_INLINE vec vec_gather(const uint8_t *const from[VEC_LANES], size_t offset) {
  return load_word(from[0] + offset);
}

/* Lane i goes to to[i] + offset. Where lanes 0 and 1 go to one place, lane 1 stays. */
ALWAYS_INLINE void vec_scatter(uint8_t *const to[VEC_LANES], size_t offset, vec value) {
  store_word(to[0] + offset, value);
}

/* The same for two words in a row, which takes fewer shuffles for each. */
ALWAYS_INLINE void vec_gather_two(vec words[2], const uint8_t *const from[VEC_LANES],
                                  size_t offset) {
  words[0] = vec_gather(from, offset);
  words[1] = vec_gather(from, offset + WORD_BYTES);
}

ALWAYS_INLINE void vec_scatter_two(uint8_t *const to[VEC_LANES], size_t offset,
                                   const vec words[2]) {
  vec_scatter(to, offset, words[0]);
  vec_scatter(to, offset + WORD_BYTES, words[1]);
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
  return a ^ b;
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
  return a & b;
}

/* ~a & b */
ALWAYS_INLINE vec vec_andnot(vec a, vec b) {
  return ~a & b;
}

ALWAYS_INLINE vec vec_shift_left(vec value, unsigned count) {
  return value << count;
}

ALWAYS_INLINE vec vec_shift_right(vec value, unsigned count) {
  return value >> count;
}

/* The count is a constant from 1 to 63. */
ALWAYS_INLINE vec vec_rotate_left(vec value, unsigned count) {
  return (value << count) | (value >> (64 - count));
}

#endif
