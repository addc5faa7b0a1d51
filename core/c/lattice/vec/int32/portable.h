/* 32-bit lanes in plain C: a vector of one. This file is also the contract that the other
 * instruction sets meet. The operators + - * & | ^ ~ << >> work on each lane, and wrap. */
#ifndef LATTICE_VEC_INT32_PORTABLE_H
#define LATTICE_VEC_INT32_PORTABLE_H

#include "vec/portable.h"

/* 1, 4 or 8. */
enum { INT32_LANES = 1 };
typedef uint32_t uint32_vec;

ALWAYS_INLINE uint32_vec uint32_splat(uint32_t value) {
  return value;
}

ALWAYS_INLINE uint32_vec uint32_load(const void *from) {
  uint32_t value;
  memcpy(&value, from, sizeof value);
  return value;
}

ALWAYS_INLINE void uint32_store(void *to, uint32_vec value) {
  memcpy(to, &value, sizeof value);
}

/* All ones where a < b as signed numbers. Their difference must not overflow. */
ALWAYS_INLINE uint32_vec uint32_less(uint32_vec a, uint32_vec b) {
  return 0 - ((a - b) >> 31);
}

/* The high half of each product. */
ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  return (uint32_t)(((uint64_t)a * b) >> 32);
}

/* value mod q, for q below 2^31 and a signed value from -q to q - 1. */
ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return value + (q & uint32_less(value, 0));
}

/* Swaps lane i of vector j with lane j of vector i. */
ALWAYS_INLINE void uint32_transpose(uint32_vec rows[INT32_LANES]) {
  (void)rows;
}

#endif
