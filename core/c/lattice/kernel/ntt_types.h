/* What the transforms and BCNS ask of an instruction set. Arrays are of 32-bit words, at any
 * alignment. Their contents may be secret; moduli, tables and sizes are public. */
#ifndef LATTICE_KERNEL_NTT_TYPES_H
#define LATTICE_KERNEL_NTT_TYPES_H

#include "base/bytes.h"

enum { COEFFICIENT_BYTES = 4 };

/* No vector has more lanes, and arrays are a multiple of this long. */
enum { NTT_ROW_WORDS = 8 };

/* Montgomery's product is a * b / R, with R = 2^32. Barrett's is a * b, so there R is 1. */
typedef enum { NTT_BARRETT, NTT_MONTGOMERY, NTT_REDUCTIONS } ntt_reduction;

/* An odd prime below 2^31. */
typedef struct {
  uint32_t q;
  /* 1 / q mod 2^32 */
  uint32_t inverse;
  /* floor(2^64 / q) */
  uint64_t reciprocal;
} ntt_modulus;

/* A number that is ready to multiply by. */
typedef struct {
  /* The number times R, mod q. */
  uint32_t value;
  /* Barrett: floor(value * 2^32 / q). Montgomery: value / q mod 2^32. */
  uint32_t companion;
} ntt_factor;

typedef struct {
  ntt_modulus modulus;
  size_t n;
  /* n, or NTT_ROW_WORDS * n if each coefficient is spread over a row. It must be, if n is less
   * than the square of a row's length. */
  size_t words;
  /* n values and then their companions. For each power of two b below n and each i below b,
   * entry b + i is root^((2i + 1) n / 2b). */
  const uint8_t *twiddles;
} ntt_shape;

/* `from` holds any words, which are first multiplied by `factor`. It may be `to`. */
typedef void ntt_transform(uint8_t *to, const uint8_t *from, ntt_factor factor,
                           const ntt_shape *shape, uint8_t *scratch);

/* Every result is from 0 to q - 1. */
typedef struct {
  ntt_transform *forward;
  /* With the twiddles of 1 / root, gives n times the inverse of `forward`. */
  ntt_transform *backward;
  /* to = from * factor, for any words. */
  void (*scale)(uint8_t *to, const uint8_t *from, ntt_factor factor, const ntt_shape *shape);
  /* to = a * b / R, for words below q. */
  void (*multiply)(uint8_t *to, const uint8_t *a, const uint8_t *b, const ntt_shape *shape);
} ntt_arithmetic;

/* Two primes in rising order, and 1 / first mod second as Barrett's factor. */
typedef struct {
  uint32_t first;
  uint32_t second;
  ntt_factor first_inverse;
} prime_pair;

enum { BCNS_N = 1024, BCNS_GROUP = 64, BCNS_DRAW_BYTES = 24 };

typedef struct {
  ntt_arithmetic by_reduction[NTT_REDUCTIONS];
  /* Adds to each of BCNS_N sums, mod 2^32 - 1, the integer nearest zero that has these residues. */
  void (*bcns_add_residues)(uint32_t *sums, const uint8_t *first, const uint8_t *second,
                            const prime_pair *primes);
  /* For each of BCNS_GROUP draws, counts the entries of the noise table that are below it. */
  void (*bcns_magnitudes)(uint32_t *magnitudes, const uint8_t *draws);
} ntt_kernels;

ALWAYS_INLINE uint32_t load_coefficient(const uint8_t *array, size_t index) {
  uint32_t value;
  memcpy(&value, array + index * COEFFICIENT_BYTES, sizeof value);
  return value;
}

ALWAYS_INLINE void store_coefficient(uint8_t *array, size_t index, uint32_t value) {
  memcpy(array + index * COEFFICIENT_BYTES, &value, sizeof value);
}

#endif
