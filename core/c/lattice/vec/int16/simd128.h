/* 16-bit lanes on WebAssembly SIMD. portable.h states the contract. */
#ifndef LATTICE_VEC_INT16_SIMD128_H
#define LATTICE_VEC_INT16_SIMD128_H

#include "vec/simd128.h"

#include "lattice/vec/int16/zipping.h"

ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  return (int16_vec)wasm_i16x8_q15mulr_sat((vec)a, (vec)b);
}

ALWAYS_INLINE int16_vec int16_zip_low(int16_vec a, int16_vec b) {
  return (int16_vec)wasm_i16x8_shuffle((vec)a, (vec)b, 0, 8, 1, 9, 2, 10, 3, 11);
}

ALWAYS_INLINE int16_vec int16_zip_high(int16_vec a, int16_vec b) {
  return (int16_vec)wasm_i16x8_shuffle((vec)a, (vec)b, 4, 12, 5, 13, 6, 14, 7, 15);
}

ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  int16_transpose_eight(rows);
}

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums)wasm_i32x4_dot_i16x8((vec)a, (vec)b);
}

#endif
