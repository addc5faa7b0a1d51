/* NewHope's kernels. A polynomial is n coefficients, each some 16-bit number with the right
 * residue mod q. Unless a kernel says otherwise it takes any such numbers, and all are secret. */
#ifndef LATTICE_KERNEL_NEWHOPE_TYPES_H
#define LATTICE_KERNEL_NEWHOPE_TYPES_H

#include <stddef.h>
#include <stdint.h>

enum {
  NEWHOPE_Q = 12289,
  NEWHOPE_MESSAGE_BITS = 256,
  NEWHOPE_PACKED_BITS = 14,
  NEWHOPE_COMPRESSED_BITS = 3,
  /* Kernels move byte strings in whole words, so each must own this many bytes past its end. */
  NEWHOPE_SLACK_BYTES = 8,
};

/* Z_q[X]/(X^n + 1), with gamma of order 2n. A constant c, taken between -q/2 and q/2, is stored as
 * the fraction round(2^15 c / q). */
typedef struct {
  size_t n;
  /* For each power of two d and k < d, entry d + k is gamma^((2k + 1) n / 2d). */
  const int16_t *roots;
  const int16_t *inverse_roots;
  int16_t inverse_of_n;
} newhope_ring;

typedef struct {
  /* Turns each pair of random bytes into a centred binomial sample. */
  void (*noise_from_bytes)(int16_t *poly, size_t n);

  /* Turns unsigned numbers below 5q into signed ones with the same residues. */
  void (*from_unsigned)(int16_t *poly, size_t n);

  /* NTT(BitRev(noise)), for coefficients from -8 to 8. */
  void (*transform_noise)(int16_t *noise, const newhope_ring *ring);

  /* The inverse transform of a result of `multiply`, which it destroys. The result is below q in
   * size. */
  void (*transform_back)(int16_t *result, int16_t *product, const newhope_ring *ring);

  /* Entry by entry. The result is below 1.1q in size. */
  void (*multiply)(int16_t *product, const int16_t *factor, size_t n);

  /* `sum` must be below 1.8q in size. */
  void (*add)(int16_t *sum, const int16_t *term, size_t n);

  void (*pack)(uint8_t *bytes, const int16_t *poly, size_t n);
  void (*unpack)(int16_t *poly, const uint8_t *bytes, size_t n);

  /* Compress(mask + Encode(message)). `mask` must be below 2q in size. */
  void (*hide_message)(uint8_t *compressed, const int16_t *mask, const uint8_t *message, size_t n);

  /* Decode(mask - Decompress(compressed)). `mask` must be below q in size. */
  void (*reveal_message)(uint8_t *message, const int16_t *mask, const uint8_t *compressed,
                         size_t n);
} newhope_kernels;

#endif
