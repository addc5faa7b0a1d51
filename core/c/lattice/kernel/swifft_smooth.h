/* SWIFFTX's final transform: a sum of polynomial products modulo 256 and X^64 + 1, which turns
 * 65 bytes that are not uniform into 64 that are. */
#ifndef LATTICE_KERNEL_SWIFFT_SMOOTH_H
#define LATTICE_KERNEL_SWIFFT_SMOOTH_H

#include "lattice/kernel/swifft_types.h"

typedef uint8_t swifft_bytes __attribute__((vector_size(sizeof(vec))));

enum { SWIFFT_FINAL_VECTORS = SWIFFT_FINAL_BYTES / sizeof(vec) };

static void swifft_smooth(uint8_t *output, const uint8_t *input, const swifft_rotations *key) {
  swifft_bytes sums[SWIFFT_FINAL_VECTORS] = {0};
  for (size_t word = 0; word < SWIFFT_FINAL_WORDS; word++) {
    const size_t first = word * WORD_BYTES;
    uint64_t bits =
        first + WORD_BYTES <= SWIFFT_OUTPUT_BYTES ? load_word(input + first) : input[first];
    for (; bits != 0; bits &= bits - 1) {
      const uint8_t *const product = key[word] + SWIFFT_FINAL_BYTES - __builtin_ctzll(bits);
      UNROLL
      for (size_t i = 0; i < SWIFFT_FINAL_VECTORS; i++) {
        sums[i] += (swifft_bytes)vec_load(product + i * sizeof(vec));
      }
    }
  }
  UNROLL
  for (size_t i = 0; i < SWIFFT_FINAL_VECTORS; i++) {
    vec_store(output + i * sizeof(vec), (vec)sums[i]);
  }
}

#endif
