#include "kit/thin_product.h"

enum {
  SMALL_COLUMNS = 3,
  SMALL_ENTRIES = 1 << SMALL_COLUMNS,
  SMALL_TABLES = STRIP_COLUMNS / SMALL_COLUMNS,
  /* Below these numbers of rows, no table and small tables are the quickest. */
  FEWEST_ROWS_FOR_SMALL_TABLES = 6,
  FEWEST_ROWS_FOR_LARGE_TABLES = 64,
};

ALWAYS_INLINE wire wire_sum(wire a, wire b) {
  UNROLL
  for (size_t word = 0; word < WIRE_WORDS; word++) {
    a.words[word] ^= b.words[word];
  }
  return a;
}

static NEVER_INLINE void add_directly(wire *sums, const bit_matrix *matrix, const wire *inputs) {
  for (size_t row = 0; row < matrix->rows; row++) {
    wire sum = sums[row];
    const uint32_t *entries = matrix->strips + row;
    for (size_t first = 0; first < matrix->columns; first += STRIP_COLUMNS) {
      for (uint32_t chosen = *entries; chosen != 0; chosen &= chosen - 1) {
        sum = wire_sum(sum, inputs[first + (size_t)__builtin_ctz(chosen)]);
      }
      entries += matrix->rows;
    }
    sums[row] = sum;
  }
}

/* It may read two wires past the matrix's columns, for entries that no row then chooses. */
ALWAYS_INLINE void build_small_table(wire *restrict table, const wire *restrict inputs) {
  table[0] = (wire){0};
  UNROLL
  for (size_t entry = 1; entry < SMALL_ENTRIES; entry++) {
    const size_t lowest = (size_t)__builtin_ctz((unsigned)entry);
    table[entry] = wire_sum(table[entry & (entry - 1)], inputs[lowest]);
  }
}

static NEVER_INLINE void add_narrow(wire *sums, const bit_matrix *matrix, const wire *inputs,
                                    wire *table) {
  build_small_table(table, inputs);
  for (const uint32_t *row = matrix->strips, *end = row + matrix->rows; row != end; row++, sums++) {
    *sums = wire_sum(*sums, table[*row]);
  }
}

static NEVER_INLINE void add_short_strip(wire *sums, const bit_matrix *strip, const wire *inputs,
                                         wire *tables) {
  for (size_t table = 0; table < SMALL_TABLES; table++) {
    if (table * SMALL_COLUMNS < strip->columns) {
      build_small_table(tables + table * SMALL_ENTRIES, inputs + table * SMALL_COLUMNS);
    } else {
      tables[table * SMALL_ENTRIES] = (wire){0};
    }
  }
  for (const uint32_t *row = strip->strips, *end = row + strip->rows; row != end; row++, sums++) {
    wire sum = *sums;
    UNROLL
    for (size_t table = 0; table < SMALL_TABLES; table++) {
      const size_t index = (*row >> (table * SMALL_COLUMNS)) % SMALL_ENTRIES;
      sum = wire_sum(sum, tables[table * SMALL_ENTRIES + index]);
    }
    *sums = sum;
  }
}

void add_any_product(const picnic_backend *backend, wire *sums, const bit_matrix *matrix,
                     const wire *inputs, wire *scratch) {
  if (matrix->rows < FEWEST_ROWS_FOR_SMALL_TABLES) {
    add_directly(sums, matrix, inputs);
  } else if (matrix->columns <= SMALL_COLUMNS) {
    add_narrow(sums, matrix, inputs, scratch);
  } else if (matrix->rows >= FEWEST_ROWS_FOR_LARGE_TABLES) {
    backend->add_product(sums, matrix, inputs, 1, scratch);
  } else {
    bit_matrix rest = *matrix;
    for (size_t first = 0; first < matrix->columns; first += STRIP_COLUMNS) {
      rest.columns = matrix->columns - first;
      add_short_strip(sums, &rest, inputs + first, scratch);
      rest.strips += matrix->rows;
    }
  }
}
