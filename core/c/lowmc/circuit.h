/* LowMC as a circuit without round keys or a full linear layer.
 *
 * Every S-box input and every ciphertext bit is an affine function of the key, the plaintext
 * and earlier S-box outputs. The circuit is that function: one row for each such bit, the
 * S-box inputs by gate number and then the ciphertext. To evaluate it, keep a sum for each row;
 * add the key's and the plaintext's columns; and after each round's S-boxes, add theirs. */
#ifndef LOWMC_CIRCUIT_H
#define LOWMC_CIRCUIT_H

#include "kernel/types.h"

typedef struct {
  size_t block_bits;
  size_t sboxes;
  size_t rounds;
} lowmc_shape;

typedef struct {
  lowmc_shape shape;
  /* The matrices below, one after another. */
  uint32_t *strips;
} lowmc_circuit;

ALWAYS_INLINE size_t lowmc_round_gates(const lowmc_shape *shape) {
  return 3 * shape->sboxes;
}

/* The number of AND gates, which is also the first row of the ciphertext. */
ALWAYS_INLINE size_t lowmc_gates(const lowmc_shape *shape) {
  return shape->rounds * lowmc_round_gates(shape);
}

ALWAYS_INLINE size_t lowmc_rows(const lowmc_shape *shape) {
  return lowmc_gates(shape) + shape->block_bits;
}

ALWAYS_INLINE size_t strip_count(size_t columns) {
  return divide_up(columns, STRIP_COLUMNS);
}

/* The length of `strips`. */
size_t lowmc_circuit_words(const lowmc_shape *shape);

/* What the key adds to all rows. */
bit_matrix lowmc_key_matrix(const lowmc_circuit *circuit);

/* What the plaintext adds to all rows. One more column holds the round constants. */
bit_matrix lowmc_plaintext_matrix(const lowmc_circuit *circuit);

/* What the S-box outputs of a round, counted from 0, add to the rows after that round's. */
bit_matrix lowmc_round_matrix(const lowmc_circuit *circuit, size_t round);

#endif
