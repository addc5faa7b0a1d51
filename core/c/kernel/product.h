/* A public matrix times secret wires, by the method of the Four Russians. The tables are built
 * from the wires and indexed by the matrix, so no address depends on a secret. */
#ifndef KERNEL_PRODUCT_H
#define KERNEL_PRODUCT_H

#include "kernel/types.h"

enum { WIRE_VECS = sizeof(wire) / sizeof(vec) };

ALWAYS_INLINE vec load_part(const wire *row, size_t part) {
  return vec_load((const uint8_t *)row + part * sizeof(vec));
}

ALWAYS_INLINE void store_part(wire *row, size_t part, vec value) {
  vec_store((uint8_t *)row + part * sizeof(vec), value);
}

/* Entry i of a table is the sum of the inputs whose bits are set in i. */
ALWAYS_INLINE void build_table(wire *table, const wire *inputs, size_t columns, size_t width) {
  UNROLL
  for (size_t part = 0; part < width * WIRE_VECS; part++) {
    store_part(table, part, vec_splat(0));
    /* A call to memset would be slow in WebAssembly. */
    COMPILER_BARRIER();
  }
  wire *next = table + width;
  NO_UNROLL
  for (size_t column = 0; column < columns; column++) {
    vec input[MAX_WIDTH * WIRE_VECS];
    UNROLL
    for (size_t part = 0; part < width * WIRE_VECS; part++) {
      input[part] = load_part(inputs + column * width, part);
    }
    NO_UNROLL
    for (const wire *entry = table, *end = next; entry != end; entry += width, next += width) {
      UNROLL
      for (size_t part = 0; part < width * WIRE_VECS; part++) {
        store_part(next, part, vec_xor(load_part(entry, part), input[part]));
      }
    }
  }
}

/* One rotation and one mask take an index straight to its entry's offset in bytes. */
ALWAYS_INLINE size_t entry_offset(uint32_t indices, size_t table, size_t width) {
  const unsigned entry_bits = (unsigned)__builtin_ctz((unsigned)(width * sizeof(wire)));
  const unsigned right = ((unsigned)table * TABLE_COLUMNS - entry_bits) % 32;
  const uint32_t moved = (indices >> right) | (indices << ((32 - right) % 32));
  return moved & ((uint32_t)(TABLE_ENTRIES - 1) << entry_bits);
}

ALWAYS_INLINE void add_entries(wire *sum, uint32_t indices, const wire *tables, size_t width) {
  const wire *entries[STRIP_TABLES];
  UNROLL
  for (size_t table = 0; table < STRIP_TABLES; table++) {
    const uint8_t *in_first_table = (const uint8_t *)tables + entry_offset(indices, table, width);
    /* Otherwise the table's own offset is added apart, where each load can add it for free. */
    FORGET(in_first_table);
    entries[table] = (const wire *)in_first_table + table * TABLE_ENTRIES * width;
  }
  UNROLL
  for (size_t part = 0; part < width * WIRE_VECS; part++) {
    vec total = load_part(sum, part);
    UNROLL
    for (size_t table = 0; table < STRIP_TABLES; table++) {
      total = vec_xor(total, load_part(entries[table], part));
    }
    store_part(sum, part, total);
  }
}

/* Adds the product with the matrix's first strip. */
ALWAYS_INLINE void add_strip(wire *sums, const bit_matrix *matrix, const wire *inputs, wire *tables,
                             size_t width) {
  NO_UNROLL
  for (size_t table = 0; table < STRIP_TABLES; table++) {
    const size_t first = min_size(matrix->columns, table * TABLE_COLUMNS);
    build_table(tables + table * TABLE_ENTRIES * width, inputs + first * width,
                min_size(TABLE_COLUMNS, matrix->columns - first), width);
  }
  NO_UNROLL
  for (const uint32_t *row = matrix->strips, *end = row + matrix->rows; row != end; row++) {
    add_entries(sums, *row, tables, width);
    sums += width;
  }
}

static NEVER_INLINE void add_narrow_strip(wire *sums, const bit_matrix *matrix, const wire *inputs,
                                          wire *tables) {
  add_strip(sums, matrix, inputs, tables, 1);
}

static NEVER_INLINE void add_wide_strip(wire *sums, const bit_matrix *matrix, const wire *inputs,
                                        wire *tables) {
  add_strip(sums, matrix, inputs, tables, MAX_WIDTH);
}

static void add_product(wire *sums, const bit_matrix *matrix, const wire *inputs, size_t width,
                        wire *scratch) {
  bit_matrix rest = *matrix;
  for (size_t column = 0; column < matrix->columns; column += STRIP_COLUMNS) {
    rest.columns = matrix->columns - column;
    (width == 1 ? add_narrow_strip : add_wide_strip)(sums, &rest, inputs + column * width, scratch);
    rest.strips += matrix->rows;
  }
}

#endif
