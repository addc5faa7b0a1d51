/* Dot products of pairs on WebAssembly SIMD. portable.h states the contract. */
#ifndef VEC_PAIRS_SIMD128_H
#define VEC_PAIRS_SIMD128_H

#include "vec/int16/simd128.h"

#include "vec/pairs/common.h"

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums)wasm_i32x4_dot_i16x8((vec)a, (vec)b);
}

#endif
