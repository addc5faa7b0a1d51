#include "lowmc_kit/thin_product.h"

enum { TERMS_A_PASS = 8 };

ALWAYS_INLINE wire wire_sum(wire a, wire b) {
  UNROLL
  for (size_t word = 0; word < WIRE_WORDS; word++) {
    a.words[word] ^= b.words[word];
  }
  return a;
}

ALWAYS_INLINE wire wire_at(const wire *wires, size_t bytes) {
  return *(const wire *)((const uint8_t *)wires + bytes);
}

NEVER_INLINE void add_short_product(wire *sums, const linear_map *map, const wire *inputs) {
  const uint16_t *next = map->ones;
  for (size_t row = 0; row < map->matrix.rows; row++) {
    wire sum = sums[row];
    size_t count = *next++;
    for (; count >= TERMS_A_PASS; count -= TERMS_A_PASS, next += TERMS_A_PASS) {
      UNROLL
      for (size_t term = 0; term < TERMS_A_PASS; term++) {
        sum = wire_sum(sum, wire_at(inputs, next[term]));
      }
    }
    for (; count > 0; count--) {
      sum = wire_sum(sum, wire_at(inputs, *next++));
    }
    sums[row] = sum;
  }
}

NEVER_INLINE void add_narrow_product(wire *restrict sums, const bit_matrix *matrix,
                                     const wire *inputs, wire *restrict table) {
  table[0] = (wire){0};
  UNROLL
  for (unsigned entry = 1; entry < 1U << NARROW_COLUMNS; entry++) {
    table[entry] = wire_sum(table[entry & (entry - 1)], inputs[__builtin_ctz(entry)]);
  }
  for (const uint32_t *row = matrix->strips, *end = row + matrix->rows; row != end; row++, sums++) {
    *sums = wire_sum(*sums, table[*row]);
  }
}
