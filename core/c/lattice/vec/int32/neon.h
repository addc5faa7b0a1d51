/* 32-bit lanes on NEON. portable.h states the contract. */
#ifndef LATTICE_VEC_INT32_NEON_H
#define LATTICE_VEC_INT32_NEON_H

#include "vec/neon.h"

#include "lattice/vec/int32/zipping.h"

ALWAYS_INLINE uint32_vec uint32_multiply_high(uint32_vec a, uint32_vec b) {
  const vec low = vmull_u32(vget_low_u32((uint32x4_t)a), vget_low_u32((uint32x4_t)b));
  const vec high = vmull_high_u32((uint32x4_t)a, (uint32x4_t)b);
  return (uint32_vec)vuzp2q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high));
}

ALWAYS_INLINE uint32_vec uint32_add_if_negative(uint32_vec value, uint32_vec q) {
  return (uint32_vec)vminq_u32((uint32x4_t)value, (uint32x4_t)(value + q));
}

ALWAYS_INLINE uint32_vec uint32_zip_low(uint32_vec a, uint32_vec b) {
  return (uint32_vec)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE uint32_vec uint32_zip_high(uint32_vec a, uint32_vec b) {
  return (uint32_vec)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b);
}

#endif
