/* 32-bit lanes on WebAssembly SIMD. portable.h states the contract. */
#ifndef LATTICE_VEC_INT32_SIMD128_H
#define LATTICE_VEC_INT32_SIMD128_H

#include "vec/simd128.h"

#include "lattice/vec/int32/zipping.h"

ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  const vec low = wasm_u64x2_extmul_low_u32x4((vec)a, (vec)b);
  const vec high = wasm_u64x2_extmul_high_u32x4((vec)a, (vec)b);
  return (uint32_vec)wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
}

ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return (uint32_vec)wasm_u32x4_min((vec)value, (vec)(value + q));
}

ALWAYS_INLINE uint32_vec uint32_zip_low(uint32_vec a, uint32_vec b) {
  return (uint32_vec)wasm_i32x4_shuffle((vec)a, (vec)b, 0, 4, 1, 5);
}

ALWAYS_INLINE uint32_vec uint32_zip_high(uint32_vec a, uint32_vec b) {
  return (uint32_vec)wasm_i32x4_shuffle((vec)a, (vec)b, 2, 6, 3, 7);
}

#endif
