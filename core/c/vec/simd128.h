/* The vector layer on WebAssembly SIMD. portable.h states the contract. */
#ifndef VEC_SIMD128_H
#define VEC_SIMD128_H

#include <wasm_simd128.h>

#include "base/bytes.h"

typedef v128_t vec;
enum { VEC_LANES = 2 };

ALWAYS_INLINE vec vec_splat(uint64_t word) {
  return wasm_u64x2_splat(word);
}

ALWAYS_INLINE vec vec_load(const void *from) {
  return wasm_v128_load(from);
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
  wasm_v128_store(to, value);
}

ALWAYS_INLINE vec vec_gather(const uint8_t *const from[VEC_LANES], size_t offset) {
  return wasm_v128_load64_lane(from[1] + offset, wasm_v128_load64_zero(from[0] + offset), 1);
}

ALWAYS_INLINE void vec_scatter(uint8_t *const to[VEC_LANES], size_t offset, vec value) {
  wasm_v128_store64_lane(to[0] + offset, value, 0);
  wasm_v128_store64_lane(to[1] + offset, value, 1);
}

ALWAYS_INLINE void vec_gather_two(vec words[2], const uint8_t *const from[VEC_LANES],
                                  size_t offset) {
  const vec first = vec_load(from[0] + offset);
  const vec second = vec_load(from[1] + offset);
  words[0] = wasm_i64x2_shuffle(first, second, 0, 2);
  words[1] = wasm_i64x2_shuffle(first, second, 1, 3);
}

ALWAYS_INLINE void vec_scatter_two(uint8_t *const to[VEC_LANES], size_t offset,
                                   const vec words[2]) {
  vec_store(to[0] + offset, wasm_i64x2_shuffle(words[0], words[1], 0, 2));
  vec_store(to[1] + offset, wasm_i64x2_shuffle(words[0], words[1], 1, 3));
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
  return wasm_v128_xor(a, b);
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
  return wasm_v128_and(a, b);
}

ALWAYS_INLINE vec vec_andnot(vec a, vec b) {
  return wasm_v128_andnot(b, a);
}

ALWAYS_INLINE vec vec_shift_left(vec value, unsigned count) {
  return wasm_i64x2_shl(value, count);
}

ALWAYS_INLINE vec vec_shift_right(vec value, unsigned count) {
  return wasm_u64x2_shr(value, count);
}

ALWAYS_INLINE vec vec_rotate_left(vec value, unsigned count) {
  return wasm_v128_or(vec_shift_left(value, count), vec_shift_right(value, 64 - count));
}

#endif
