#include "lowmc/circuit.h"

/* A full S-box layer replaces the whole state, so its outputs reach only the next round. */
static size_t rows_reached(const lowmc_shape *shape, size_t round) {
  if (lowmc_round_gates(shape) == shape->block_bits) {
    return shape->block_bits;
  }
  return lowmc_rows(shape) - (round + 1) * lowmc_round_gates(shape);
}

static size_t key_words(const lowmc_shape *shape) {
  return strip_count(shape->block_bits) * lowmc_rows(shape);
}

static size_t words_before_round(const lowmc_shape *shape, size_t round) {
  size_t words = key_words(shape) + strip_count(shape->block_bits + 1) * lowmc_rows(shape);
  for (size_t earlier = 0; earlier < round; earlier++) {
    words += strip_count(lowmc_round_gates(shape)) * rows_reached(shape, earlier);
  }
  return words;
}

size_t lowmc_circuit_words(const lowmc_shape *shape) {
  return words_before_round(shape, shape->rounds);
}

bit_matrix lowmc_key_matrix(const lowmc_circuit *circuit) {
  const lowmc_shape *shape = &circuit->shape;
  return (bit_matrix){circuit->strips, lowmc_rows(shape), shape->block_bits};
}

bit_matrix lowmc_plaintext_matrix(const lowmc_circuit *circuit) {
  const lowmc_shape *shape = &circuit->shape;
  return (bit_matrix){circuit->strips + key_words(shape), lowmc_rows(shape), shape->block_bits + 1};
}

bit_matrix lowmc_round_matrix(const lowmc_circuit *circuit, size_t round) {
  const lowmc_shape *shape = &circuit->shape;
  return (bit_matrix){circuit->strips + words_before_round(shape, round),
                      rows_reached(shape, round), lowmc_round_gates(shape)};
}
