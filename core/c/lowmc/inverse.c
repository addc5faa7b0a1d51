#include "lowmc/inverse.h"

static size_t square_words(const lowmc_shape *shape) {
  return strip_count(shape->block_bits) * shape->block_bits;
}

size_t lowmc_inverse_words(const lowmc_shape *shape) {
  return (shape->rounds + 1) * square_words(shape);
}

bit_matrix lowmc_inverse_round_matrix(const lowmc_circuit *circuit, size_t round) {
  const lowmc_shape *shape = &circuit->shape;
  return (bit_matrix){circuit->strips + lowmc_circuit_words(shape) + round * square_words(shape),
                      shape->block_bits, shape->block_bits};
}

bit_matrix lowmc_inverse_key_matrix(const lowmc_circuit *circuit) {
  return lowmc_inverse_round_matrix(circuit, circuit->shape.rounds);
}

/* Each word holds a strip of the matrix in its low half, and of the inverse in its high half. */
static uint64_t *take_rows(const lowmc_shape *shape, arena *space) {
  return arena_take(space, square_words(shape) * sizeof(uint64_t));
}

void lowmc_measure_inversion(const lowmc_shape *shape, arena *space) {
  take_rows(shape, space);
}

ALWAYS_INLINE void add_row(uint64_t *rows, size_t strips, size_t to, size_t from) {
  for (size_t strip = 0; strip < strips; strip++) {
    rows[to * strips + strip] ^= rows[from * strips + strip];
  }
}

/* One step of Gauss-Jordan elimination. A singular matrix only gives a wrong result. */
static NEVER_INLINE void eliminate_column(uint64_t *rows, size_t size, size_t column) {
  const size_t strips = strip_count(size);
  const uint64_t *const entries = rows + column / STRIP_COLUMNS;
  const uint64_t bit = (uint64_t)1 << (column % STRIP_COLUMNS);
  for (size_t row = column + 1; row < size && !(entries[column * strips] & bit); row++) {
    add_row(rows, strips, column, row);
  }
  for (size_t row = 0; row < size; row++) {
    if (row != column && (entries[row * strips] & bit)) {
      add_row(rows, strips, row, column);
    }
  }
}

/* Inverts the square at the top of `matrix`. */
static void invert(bit_matrix inverse, bit_matrix matrix, uint64_t *rows) {
  const size_t size = inverse.rows;
  const size_t strips = strip_count(size);
  for (size_t row = 0; row < size; row++) {
    for (size_t strip = 0; strip < strips; strip++) {
      rows[row * strips + strip] = matrix.strips[strip * matrix.rows + row];
    }
    rows[row * strips + row / STRIP_COLUMNS] |= (uint64_t)1 << (32 + row % STRIP_COLUMNS);
  }
  for (size_t column = 0; column < size; column++) {
    eliminate_column(rows, size, column);
  }
  for (size_t row = 0; row < size; row++) {
    for (size_t strip = 0; strip < strips; strip++) {
      inverse.strips[strip * size + row] = (uint32_t)(rows[row * strips + strip] >> 32);
    }
  }
}

void lowmc_derive_inverses(const lowmc_circuit *circuit, arena *space) {
  uint64_t *const rows = take_rows(&circuit->shape, space);
  for (size_t round = 0; round < circuit->shape.rounds; round++) {
    invert(lowmc_inverse_round_matrix(circuit, round), lowmc_round_matrix(circuit, round), rows);
  }
  invert(lowmc_inverse_key_matrix(circuit), lowmc_key_matrix(circuit), rows);
}
