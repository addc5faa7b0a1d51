#include "lattice/swifftx/compress.h"

#include "base/bytes.h"
#include "lattice/swifftx/constants.h"

enum {
  DIGITS = 8,
  LOW_BYTES = SWIFFT_OUTPUT_BYTES - 1,
  MIDDLE_CARRIES = SWIFFT_MATRICES * LOW_BYTES,
  MIDDLE_BYTES = MIDDLE_CARRIES + WORD_BYTES,
  MIDDLE_PAIRS = (MIDDLE_BYTES + WORD_BYTES) / SWIFFT_PAIR_BYTES,
};

ALWAYS_INLINE uint64_t two_digits(const int32_t *digits) {
  return (uint32_t)(digits[0] + SWIFFT_MODULUS * digits[1]);
}

ALWAYS_INLINE uint64_t four_digits(const int32_t *digits) {
  return two_digits(digits) + two_digits(digits + 2) * (SWIFFT_MODULUS * SWIFFT_MODULUS);
}

/* Reads each eight elements as a number in base 257, which has 65 bits. Writes the low 64 of each,
 * and returns the top ones. */
static uint8_t change_base(uint8_t *output, const swifft_elements *elements) {
  const uint64_t square = SWIFFT_MODULUS * SWIFFT_MODULUS;
  unsigned carries = 0;
  UNROLL
  for (size_t group = 0; group < SWIFFT_DEGREE / DIGITS; group++) {
    const int32_t *const digits = elements->values + group * DIGITS;
    const uint64_t high = four_digits(digits + 4);
    const uint64_t number = four_digits(digits) + high * (square * square);
    store_word(output + group * WORD_BYTES, number);
    /* The number is at least 2^32 high, and if it wrapped, less than 2^60 is left. */
    carries |= (unsigned)(number >> 32 < high) << group;
  }
  return (uint8_t)carries;
}

void swifft_encode(uint8_t *output, const swifft_elements *elements) {
  output[LOW_BYTES] = change_base(output, elements);
}

const swifft_elements *swifft_evaluate(swifftx_workspace *space, const uint8_t *input,
                                       size_t matrix) {
  space->kernels->transform(&space->spectra, input, SWIFFT_PAIRS, &swifftx_tables);
  space->kernels->combine(space->sums, &space->spectra, SWIFFT_PAIRS, &swifftx_matrices[matrix]);
  return space->sums;
}

static void substitute(uint8_t *bytes) {
  NO_UNROLL
  for (size_t first = 0; first < MIDDLE_BYTES; first += WORD_BYTES) {
    UNROLL
    for (size_t i = 0; i < WORD_BYTES; i++) {
      bytes[first + i] = swifftx_sbox[bytes[first + i]];
    }
  }
}

void swifftx_compress(swifftx_workspace *space, uint8_t *output, const uint8_t *input) {
  const swifft_kernels *const kernels = space->kernels;
  uint8_t *const middle = space->middle;

  kernels->transform(&space->spectra, input, SWIFFT_PAIRS, &swifftx_tables);
  for (size_t i = 0; i < SWIFFT_MATRICES; i++) {
    kernels->combine(&space->sums[i], &space->spectra, SWIFFT_PAIRS, &swifftx_matrices[i]);
  }
  store_word(middle + MIDDLE_CARRIES, 0);
  for (size_t i = 0; i < SWIFFT_MATRICES; i++) {
    middle[MIDDLE_CARRIES + i] = change_base(middle + i * LOW_BYTES, &space->sums[i]);
  }
  substitute(middle);

  /* A word of zeros completes the last pair, and adds nothing. */
  store_word(middle + MIDDLE_BYTES, 0);
  kernels->transform(&space->spectra, middle, MIDDLE_PAIRS, &swifftx_tables);
  kernels->combine(space->sums, &space->spectra, MIDDLE_PAIRS, &swifftx_matrices[0]);
  swifft_encode(output, space->sums);
}
