/* A public matrix times secret wires, by the method of the Four Russians. The tables are built
 * from the wires and indexed by the matrix, so no address depends on a secret. */
#ifndef KERNEL_PRODUCT_H
#define KERNEL_PRODUCT_H

#include <stdbool.h>

#include "kernel/types.h"

enum {
  WIRE_VECS = sizeof(wire) / sizeof(vec),
  MAX_ROW_VECS = MAX_SHARES * WIRE_VECS,
  HALF_WIRE_BYTES = sizeof(wire) / 2,
};

/* Which bytes of each row of wires take part. In the tables they lie without gaps. */
typedef struct {
  /* A constant: the vectors of one wire, or of two. */
  size_t vecs;
  size_t stride;
  /* What is skipped after the first half wire. */
  size_t gap;
} row_shape;

ALWAYS_INLINE size_t row_offset(row_shape shape, size_t v) {
  return v * sizeof(vec) + (v * sizeof(vec) < HALF_WIRE_BYTES ? 0 : shape.gap);
}

/* Entry i of a table is the sum of the inputs whose bits are set in i. */
ALWAYS_INLINE void build_table(uint8_t *table, const uint8_t *inputs, size_t columns,
                               row_shape shape) {
  const size_t entry_bytes = shape.vecs * sizeof(vec);
  UNROLL
  for (size_t v = 0; v < shape.vecs; v++) {
    vec_store(table + v * sizeof(vec), vec_splat(0));
    COMPILER_BARRIER();
  }
  uint8_t *next = table + entry_bytes;
  NO_UNROLL
  for (size_t column = 0; column < columns; column++, inputs += shape.stride) {
    vec input[MAX_ROW_VECS];
    UNROLL
    for (size_t v = 0; v < shape.vecs; v++) {
      input[v] = vec_load(inputs + row_offset(shape, v));
    }
    NO_UNROLL
    for (const uint8_t *entry = table, *end = next; entry != end; entry += entry_bytes) {
      UNROLL
      for (size_t v = 0; v < shape.vecs; v++) {
        vec_store(next + v * sizeof(vec), vec_xor(vec_load(entry + v * sizeof(vec)), input[v]));
      }
      next += entry_bytes;
    }
  }
}

ALWAYS_INLINE void add_entries(uint8_t *sum, uint32_t indices, const uint8_t *tables,
                               row_shape shape) {
  const uint8_t *entries[STRIP_TABLES];
  UNROLL
  for (size_t table = 0; table < STRIP_TABLES; table++) {
    const size_t index = (indices >> (table * TABLE_COLUMNS)) % TABLE_ENTRIES;
    entries[table] = tables + (table * TABLE_ENTRIES + index) * shape.vecs * sizeof(vec);
  }
  UNROLL
  for (size_t v = 0; v < shape.vecs; v++) {
    vec total = vec_load(sum + row_offset(shape, v));
    UNROLL
    for (size_t table = 0; table < STRIP_TABLES; table++) {
      total = vec_xor(total, vec_load(entries[table] + v * sizeof(vec)));
    }
    vec_store(sum + row_offset(shape, v), total);
  }
}

/* One strip of a matrix, with the wires that it multiplies. */
typedef struct {
  const uint32_t *indices;
  size_t rows;
  const uint8_t *inputs;
  /* At most 30 of them are used. */
  size_t columns;
} strip;

ALWAYS_INLINE void add_strip(uint8_t *sums, const strip *part, uint8_t *tables, row_shape shape) {
  NO_UNROLL
  for (size_t table = 0; table < STRIP_TABLES; table++) {
    const size_t first = min_size(part->columns, table * TABLE_COLUMNS);
    build_table(tables + table * TABLE_ENTRIES * shape.vecs * sizeof(vec),
                part->inputs + first * shape.stride, min_size(TABLE_COLUMNS, part->columns - first),
                shape);
  }
  NO_UNROLL
  for (const uint32_t *row = part->indices, *end = row + part->rows; row != end; row++) {
    add_entries(sums, *row, tables, shape);
    sums += shape.stride;
  }
}

static NEVER_INLINE void add_wide_strip(uint8_t *sums, const strip *part, uint8_t *tables) {
  add_strip(sums, part, tables, (row_shape){MAX_ROW_VECS, MAX_SHARES * sizeof(wire), 0});
}

/* One whole wire of each row, or the first half of each of two. */
static NEVER_INLINE void add_narrow_strip(uint8_t *sums, const strip *part, uint8_t *tables,
                                          size_t shares) {
  add_strip(sums, part, tables,
            (row_shape){WIRE_VECS, shares * sizeof(wire), (shares - 1) * HALF_WIRE_BYTES});
}

static void add_product(wire *sums, const bit_matrix *matrix, const wire *inputs,
                        const wire_layout *layout) {
  const bool half_empty = layout->lanes <= WIRE_LANES / 2 && sizeof(vec) <= HALF_WIRE_BYTES;
  strip part = {.indices = matrix->strips, .rows = matrix->rows};
  for (size_t column = 0; column < matrix->columns; column += STRIP_COLUMNS) {
    part.inputs = (const uint8_t *)(inputs + column * layout->shares);
    part.columns = matrix->columns - column;
    if (layout->shares == 1 || half_empty) {
      add_narrow_strip((uint8_t *)sums, &part, (uint8_t *)layout->scratch, layout->shares);
    } else {
      add_wide_strip((uint8_t *)sums, &part, (uint8_t *)layout->scratch);
    }
    part.indices += matrix->rows;
  }
}

#endif
