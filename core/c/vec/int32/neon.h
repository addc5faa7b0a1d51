/* 32-bit lanes on NEON. portable.h states the contract. */
#ifndef VEC_INT32_NEON_H
#define VEC_INT32_NEON_H

#include "vec/neon.h"

#include "vec/int32/common.h"

ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  const vec low = vmull_u32(vget_low_u32((uint32x4_t)a), vget_low_u32((uint32x4_t)b));
  const vec high = vmull_high_u32((uint32x4_t)a, (uint32x4_t)b);
  return (uint32_vec)vuzp2q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high));
}

ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return (uint32_vec)vminq_u32((uint32x4_t)value, (uint32x4_t)(value + q));
}

ALWAYS_INLINE void uint32_transpose(uint32_vec rows[INT32_LANES]) {
  UNROLL
  for (size_t round = 0; round < 2; round++) {
    const uint32x4_t old[] = {(uint32x4_t)rows[0], (uint32x4_t)rows[1], (uint32x4_t)rows[2],
                              (uint32x4_t)rows[3]};
    UNROLL
    for (size_t i = 0; i < 2; i++) {
      rows[2 * i] = (uint32_vec)vzip1q_u32(old[i], old[i + 2]);
      rows[2 * i + 1] = (uint32_vec)vzip2q_u32(old[i], old[i + 2]);
    }
  }
}

#endif
