#include "lowmc_kit/gf2.h"

/* Rows are whole pairs of words, which compilers make vectors. */
enum { PAIR_WORDS = 2 };

static size_t row_words(size_t columns) {
  return round_up(divide_up(columns, WORD_BITS), PAIR_WORDS);
}

gf2_matrix gf2_allocate(allocator *allocate, size_t rows, size_t columns) {
  const size_t stride = row_words(columns);
  return (gf2_matrix){allocate_packed(allocate, rows * stride * WORD_BITS), stride, rows, columns};
}

gf2_matrix gf2_zeros(const gf2_matrix *room, size_t rows, size_t columns) {
  const gf2_matrix zeros = {room->words, row_words(columns), rows, columns};
  memset(zeros.words, 0, rows * zeros.stride * WORD_BYTES);
  return zeros;
}

gf2_matrix gf2_identity(const gf2_matrix *room, size_t size) {
  const gf2_matrix identity = gf2_zeros(room, size, size);
  for (size_t row = 0; row < size; row++) {
    add_bits(gf2_row(&identity, row), row, 1);
  }
  return identity;
}

gf2_matrix gf2_draw(const gf2_matrix *room, size_t rows, size_t columns, grain *stream) {
  const gf2_matrix drawn = gf2_zeros(room, rows, columns);
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column += STRIP_COLUMNS) {
      const unsigned count = (unsigned)min_size(STRIP_COLUMNS, columns - column);
      add_bits(gf2_row(&drawn, row), column, grain_take(stream, count));
    }
  }
  return drawn;
}

gf2_matrix gf2_columns(const gf2_matrix *room, const gf2_matrix *matrix, size_t first,
                       size_t count) {
  const gf2_matrix copy = gf2_zeros(room, matrix->rows, count);
  for (size_t row = 0; row < copy.rows; row++) {
    add_range(gf2_row(&copy, row), 0, gf2_row(matrix, row), first, count);
  }
  return copy;
}

void gf2_swap_columns(const gf2_matrix *matrix, size_t a, size_t b) {
  for (size_t row = 0; row < matrix->rows; row++) {
    uint64_t *const words = gf2_row(matrix, row);
    const unsigned difference = packed_bit(words, a) ^ packed_bit(words, b);
    add_bits(words, a, difference);
    add_bits(words, b, difference);
  }
}

/* A mask is quicker than a branch that goes each way half of the time. */
static NEVER_INLINE void add_masked_row(uint64_t *restrict to, const uint64_t *restrict from,
                                        size_t words, uint64_t mask) {
  for (size_t word = 0; word < words; word += PAIR_WORDS) {
    to[word] ^= from[word] & mask;
    to[word + 1] ^= from[word + 1] & mask;
  }
}

void gf2_add_product(const gf2_matrix *sum, const gf2_matrix *left, const gf2_matrix *right) {
  for (size_t row = 0; row < left->rows; row++) {
    for (size_t word = 0; word < left->stride; word++) {
      for (uint64_t bits = gf2_row(left, row)[word]; bits != 0; bits &= bits - 1) {
        const size_t chosen = word * WORD_BITS + (size_t)__builtin_ctzll(bits);
        add_masked_row(gf2_row(sum, row), gf2_row(right, chosen), right->stride, UINT64_MAX);
      }
    }
  }
}

/* Does to the rows of `follower`, if there is one, what it does to the matrix's. */
static bool pivot(const gf2_matrix *matrix, const gf2_matrix *follower, size_t row, size_t column) {
  size_t source = row;
  while (source < matrix->rows && !packed_bit(gf2_row(matrix, source), column)) {
    source++;
  }
  if (source == matrix->rows) {
    return false;
  }
  /* The pivot's row comes first, and takes its 1 from the source. */
  for (size_t step = source == row; step < matrix->rows; step++) {
    const size_t to = row + step < matrix->rows ? row + step : row + step - matrix->rows;
    const size_t from = step == 0 ? source : row;
    const uint64_t mask = 0 - (uint64_t)(step == 0 || packed_bit(gf2_row(matrix, to), column));
    add_masked_row(gf2_row(matrix, to), gf2_row(matrix, from), matrix->stride, mask);
    if (follower) {
      add_masked_row(gf2_row(follower, to), gf2_row(follower, from), follower->stride, mask);
    }
  }
  return true;
}

bool gf2_pivot(const gf2_matrix *matrix, size_t row, size_t column) {
  return pivot(matrix, NULL, row, column);
}

bool gf2_has_full_rank(const gf2_matrix *matrix) {
  gf2_matrix rest = *matrix;
  size_t rank = 0;
  for (size_t column = 0; column < matrix->columns && rest.rows > 0; column++) {
    if (gf2_pivot(&rest, 0, column)) {
      rest = gf2_rows(&rest, 1, rest.rows - 1);
      rank++;
    }
  }
  return rank == min_size(matrix->rows, matrix->columns);
}

void gf2_solve(const gf2_matrix *square, const gf2_matrix *right) {
  for (size_t column = 0; column < square->columns; column++) {
    pivot(square, right, column, column);
  }
}
