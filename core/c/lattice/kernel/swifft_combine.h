/* Multiplies transformed words by a matrix, and adds them up in 32 bits with one reduction. */
#ifndef LATTICE_KERNEL_SWIFFT_COMBINE_H
#define LATTICE_KERNEL_SWIFFT_COMBINE_H

#include "lattice/kernel/swifft_types.h"

/* With more, V8 runs out of registers: it loads all of a pass before it multiplies. */
enum { SWIFFT_RUNNING_SUMS = 4 };

/* From at most 32 * 128 * 2^15 = 2^27 in size, to 0 .. 256. It uses 2^16 = 1 and 2^8 = -1. */
ALWAYS_INLINE pair_sums swifft_reduce(pair_sums value) {
  value = (value & 0xFFFF) + (value >> 16);              /* -2048 .. 67583 */
  value = (value & 255) - (value >> 8) + SWIFFT_MODULUS; /* -6 .. 520 */
  value = (value & 255) - (value >> 8);                  /* -2 .. 256 */
  return value + ((value >> 31) & SWIFFT_MODULUS);
}

static void swifft_combine(swifft_elements *sums, const swifft_matrix *spectra, size_t pairs,
                           const swifft_matrix *matrix) {
  NO_UNROLL
  for (size_t first = 0; first < SWIFFT_DEGREE; first += SWIFFT_RUNNING_SUMS * PAIR_LANES) {
    pair_sums running[SWIFFT_RUNNING_SUMS] = {0};
    NO_UNROLL
    for (size_t pair = 0; pair < pairs; pair++) {
      const int16_t *const values = spectra->pairs[pair] + 2 * first;
      const int16_t *const factors = matrix->pairs[pair] + 2 * first;
      UNROLL
      for (size_t i = 0; i < SWIFFT_RUNNING_SUMS; i++) {
        running[i] +=
            pairs_dot(int16_load(values + i * INT16_LANES), int16_load(factors + i * INT16_LANES));
      }
    }
    UNROLL
    for (size_t i = 0; i < SWIFFT_RUNNING_SUMS; i++) {
      vec_store(sums->values + first + i * PAIR_LANES, (vec)swifft_reduce(running[i]));
    }
  }
}

#endif
