/* Linear algebra over GF(2), for building an instance. It branches on entries, which are public. */
#ifndef LOWMC_KIT_GF2_H
#define LOWMC_KIT_GF2_H

#include <stdbool.h>

#include "lowmc/grain.h"
#include "lowmc_kit/packed.h"

/* Packed rows, `stride` words apart. The rest of each row is zero. */
typedef struct {
  uint64_t *words;
  size_t stride;
  size_t rows;
  size_t columns;
} gf2_matrix;

ALWAYS_INLINE uint64_t *gf2_row(const gf2_matrix *matrix, size_t row) {
  return matrix->words + row * matrix->stride;
}

/* A view of some rows. */
ALWAYS_INLINE gf2_matrix gf2_rows(const gf2_matrix *matrix, size_t first, size_t count) {
  return (gf2_matrix){gf2_row(matrix, first), matrix->stride, count, matrix->columns};
}

gf2_matrix gf2_allocate(allocator *allocate, size_t rows, size_t columns);

/* Zeros of this size, in the memory of a matrix that was allocated at least as large. */
gf2_matrix gf2_zeros(const gf2_matrix *room, size_t rows, size_t columns);
gf2_matrix gf2_identity(const gf2_matrix *room, size_t size);
gf2_matrix gf2_draw(const gf2_matrix *room, size_t rows, size_t columns, grain *stream);

/* A copy of the columns from `first` on. */
gf2_matrix gf2_columns(const gf2_matrix *room, const gf2_matrix *matrix, size_t first,
                       size_t count);

ALWAYS_INLINE gf2_matrix gf2_copy(const gf2_matrix *room, const gf2_matrix *matrix) {
  return gf2_columns(room, matrix, 0, matrix->columns);
}

void gf2_swap_columns(const gf2_matrix *matrix, size_t a, size_t b);

/* sum += left * right */
void gf2_add_product(const gf2_matrix *sum, const gf2_matrix *left, const gf2_matrix *right);

/* Makes the column zero but for a 1 in this row, by adding rows from this one on to the others.
 * False, with nothing changed, if those rows are all zero there. */
bool gf2_pivot(const gf2_matrix *matrix, size_t row, size_t column);

/* Both destroy their first argument. The second sets right = square^-1 * right. */
bool gf2_has_full_rank(const gf2_matrix *matrix);
void gf2_solve(const gf2_matrix *square, const gf2_matrix *right);

#endif
