/* Dot products of pairs on NEON. portable.h states the contract. */
#ifndef VEC_PAIRS_NEON_H
#define VEC_PAIRS_NEON_H

#include "vec/int16/neon.h"

#include "vec/pairs/common.h"

ALWAYS_INLINE pair_sums pairs_dot(int16_vec a, int16_vec b) {
  const int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
  return (pair_sums)vpaddq_s32(low, vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

#endif
