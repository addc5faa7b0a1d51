/* SWIFFT's sizes, the layout of its tables, and its kernels. Arithmetic is modulo 257, and w = 42
 * has order 128. Words are taken two at a time, and their values lie side by side. */
#ifndef LATTICE_KERNEL_SWIFFT_TYPES_H
#define LATTICE_KERNEL_SWIFFT_TYPES_H

#include <stddef.h>
#include <stdint.h>

enum {
  SWIFFT_MODULUS = 257,
  SWIFFT_DEGREE = 64,
  SWIFFT_PAIRS = 16,
  SWIFFT_PAIR_BYTES = 16,
  SWIFFT_MATRICES = 3,
  SWIFFT_INPUT_BYTES = SWIFFT_PAIRS * SWIFFT_PAIR_BYTES,
  SWIFFT_OUTPUT_BYTES = 65,
  SWIFFT_FINAL_BYTES = 64,
  SWIFFT_FINAL_WORDS = 9,
  /* Eight values for each word of a pair. */
  SWIFFT_ROW = 16,
};

/* Value i of word j is at [j / 2][2 i + j % 2]. */
typedef struct {
  _Alignas(32) int16_t pairs[SWIFFT_PAIRS][2 * SWIFFT_DEGREE];
} swifft_matrix;

/* From 0 to 256. */
typedef struct {
  _Alignas(32) int32_t values[SWIFFT_DEGREE];
} swifft_elements;

/* All values are from -128 to 128. */
typedef struct {
  /* [b][2 i] and [b][2 i + 1] are w^((2i + 1) r), where r is b with its three bits reversed. */
  _Alignas(32) int16_t twists[8][SWIFFT_ROW];
  /* A row for each byte: the 8-point transform of its bits, with a zero before each value. One
   * more zero ends the table. */
  int16_t byte_transforms[256 * SWIFFT_ROW + 1];
} swifft_tables;

/* The coefficients of a polynomial modulo 256, negated and then as they are. The 64 that start k
 * places before the middle are its product with X^k, modulo X^64 + 1. */
typedef uint8_t swifft_rotations[2 * SWIFFT_FINAL_BYTES];

typedef struct {
  /* Transforms the first `pairs` pairs of words. The values are not reduced. */
  void (*transform)(swifft_matrix *spectra, const uint8_t *input, size_t pairs,
                    const swifft_tables *tables);
  /* Sums the products of the first `pairs` pairs with a matrix of values from -128 to 128. */
  void (*combine)(swifft_elements *sums, const swifft_matrix *spectra, size_t pairs,
                  const swifft_matrix *matrix);
  /* SWIFFTX's final transform, from SWIFFT_OUTPUT_BYTES to SWIFFT_FINAL_BYTES. */
  void (*smooth)(uint8_t *output, const uint8_t *input, const swifft_rotations *key);
} swifft_kernels;

#endif
