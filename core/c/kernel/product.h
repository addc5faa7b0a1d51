/* A public matrix times secret wires, by the method of the Four Russians. The tables are built
 * from the wires and indexed by the matrix, so no address depends on a secret. */
#ifndef KERNEL_PRODUCT_H
#define KERNEL_PRODUCT_H

#include "kernel/types.h"

enum { WIRE_VECS = sizeof(wire) / sizeof(vec), MAX_ROW_VECS = MAX_SHARES * WIRE_VECS };

/* Entry i of a table is the sum of the inputs whose bits are set in i. */
ALWAYS_INLINE void build_tables(wire *tables, const wire *inputs, size_t columns, size_t shares) {
  for (size_t column = 0; column < STRIP_COLUMNS; column++) {
    uint8_t *const table = (uint8_t *)(tables + column / TABLE_COLUMNS * TABLE_ENTRIES * shares);
    const size_t filled = (shares * sizeof(wire)) << (column % TABLE_COLUMNS);
    if (column % TABLE_COLUMNS == 0) {
      UNROLL
      for (size_t v = 0; v < shares * WIRE_VECS; v++) {
        vec_store(table + v * sizeof(vec), vec_splat(0));
      }
    }
    if (column >= columns) {
      continue;
    }
    vec input[MAX_ROW_VECS];
    UNROLL
    for (size_t v = 0; v < shares * WIRE_VECS; v++) {
      input[v] = vec_load((const uint8_t *)(inputs + column * shares) + v * sizeof(vec));
    }
    NO_UNROLL
    for (uint8_t *entry = table; entry != table + filled; entry += shares * sizeof(wire)) {
      UNROLL
      for (size_t v = 0; v < shares * WIRE_VECS; v++) {
        const vec sum = vec_xor(vec_load(entry + v * sizeof(vec)), input[v]);
        vec_store(entry + filled + v * sizeof(vec), sum);
      }
    }
  }
}

ALWAYS_INLINE void add_entries(wire *sums, const uint32_t *strip, size_t rows, const wire *tables,
                               size_t shares) {
  NO_UNROLL
  for (const uint32_t *end = strip + rows; strip != end; strip++, sums += shares) {
    const uint32_t indices = *strip;
    vec sum[MAX_ROW_VECS];
    UNROLL
    for (size_t v = 0; v < shares * WIRE_VECS; v++) {
      sum[v] = vec_load((const uint8_t *)sums + v * sizeof(vec));
    }
    UNROLL
    for (size_t table = 0; table < STRIP_TABLES; table++) {
      const size_t index = (indices >> (table * TABLE_COLUMNS)) % TABLE_ENTRIES;
      const uint8_t *entry = (const uint8_t *)(tables + (table * TABLE_ENTRIES + index) * shares);
      UNROLL
      for (size_t v = 0; v < shares * WIRE_VECS; v++) {
        sum[v] = vec_xor(sum[v], vec_load(entry + v * sizeof(vec)));
      }
    }
    UNROLL
    for (size_t v = 0; v < shares * WIRE_VECS; v++) {
      vec_store((uint8_t *)sums + v * sizeof(vec), sum[v]);
    }
  }
}

static NEVER_INLINE void add_strip(wire *sums, const uint32_t *strip, size_t rows,
                                   const wire *inputs, size_t columns, size_t shares,
                                   wire *tables) {
  if (shares == 1) {
    build_tables(tables, inputs, columns, 1);
    add_entries(sums, strip, rows, tables, 1);
  } else {
    build_tables(tables, inputs, columns, MAX_SHARES);
    add_entries(sums, strip, rows, tables, MAX_SHARES);
  }
}

static void add_product(wire *sums, const bit_matrix *matrix, const wire *inputs, size_t shares,
                        wire *scratch) {
  const uint32_t *strip = matrix->strips;
  for (size_t column = 0; column < matrix->columns; column += STRIP_COLUMNS) {
    add_strip(sums, strip, matrix->rows, inputs + column * shares, matrix->columns - column, shares,
              scratch);
    strip += matrix->rows;
  }
}

#endif
