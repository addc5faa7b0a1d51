/* Dot products of pairs in plain C. This file is also the contract. */
#ifndef VEC_PAIRS_PORTABLE_H
#define VEC_PAIRS_PORTABLE_H

#include "vec/int16/portable.h"

#include "vec/pairs/common.h"

/* Lane i is a[2i] b[2i] + a[2i + 1] b[2i + 1], which must not overflow. */
ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums){a[0] * b[0] + a[1] * b[1], a[2] * b[2] + a[3] * b[3]};
}

#endif
