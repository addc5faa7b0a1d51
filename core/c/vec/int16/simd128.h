/* 16-bit lanes on WebAssembly SIMD. portable.h states the contract. */
#ifndef VEC_INT16_SIMD128_H
#define VEC_INT16_SIMD128_H

#include "vec/simd128.h"

#include "vec/int16/common.h"

ALWAYS_INLINE int16_vec int16_multiply_fraction(int16_vec a, int16_vec b) {
  return (int16_vec)wasm_i16x8_q15mulr_sat((vec)a, (vec)b);
}

/* Three perfect shuffles of eight rows transpose them. */
ALWAYS_INLINE void int16_shuffle_rows(int16_vec to[8], const int16_vec from[8]) {
  UNROLL
  for (size_t i = 0; i < 4; i++) {
    to[2 * i] =
        (int16_vec)wasm_i16x8_shuffle((vec)from[i], (vec)from[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
    to[2 * i + 1] =
        (int16_vec)wasm_i16x8_shuffle((vec)from[i], (vec)from[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
  }
}

ALWAYS_INLINE void int16_transpose(int16_vec rows[INT16_LANES]) {
  int16_vec once[8];
  int16_vec twice[8];
  int16_shuffle_rows(once, rows);
  int16_shuffle_rows(twice, once);
  int16_shuffle_rows(rows, twice);
}

#endif
