/* 32-bit lanes on WebAssembly SIMD. portable.h states the contract. */
#ifndef VEC_INT32_SIMD128_H
#define VEC_INT32_SIMD128_H

#include "vec/simd128.h"

#include "vec/int32/common.h"

ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  const vec low = wasm_u64x2_extmul_low_u32x4((vec)a, (vec)b);
  const vec high = wasm_u64x2_extmul_high_u32x4((vec)a, (vec)b);
  return (uint32_vec)wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
}

ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return (uint32_vec)wasm_u32x4_min((vec)value, (vec)(value + q));
}

ALWAYS_INLINE void uint32_transpose(uint32_vec rows[INT32_LANES]) {
  UNROLL
  for (size_t round = 0; round < 2; round++) {
    const vec old[] = {(vec)rows[0], (vec)rows[1], (vec)rows[2], (vec)rows[3]};
    UNROLL
    for (size_t i = 0; i < 2; i++) {
      rows[2 * i] = (uint32_vec)wasm_i32x4_shuffle(old[i], old[i + 2], 0, 4, 1, 5);
      rows[2 * i + 1] = (uint32_vec)wasm_i32x4_shuffle(old[i], old[i + 2], 2, 6, 3, 7);
    }
  }
}

#endif
