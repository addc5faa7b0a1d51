/* Dot products of pairs on SSE2. portable.h states the contract. */
#ifndef VEC_PAIRS_SSE2_H
#define VEC_PAIRS_SSE2_H

#include "vec/int16/sse2.h"

#include "vec/pairs/common.h"

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  return (pair_sums)_mm_madd_epi16((vec)a, (vec)b);
}

#endif
