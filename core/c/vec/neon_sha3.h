/* NEON with the SHA3 extension, which has an instruction for each of Keccak's operations.
 * kernel/keccak_registers.h states the contract. */
#ifndef VEC_NEON_SHA3_H
#define VEC_NEON_SHA3_H

#include "vec/neon.h"

#define VEC_HOLDS_STATE

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
  return veor3q_u64(a, b, c);
}

ALWAYS_INLINE vec vec_chi(vec a, vec b, vec c) {
  return vbcaxq_u64(a, c, b);
}

/* The intrinsic wants a literal, where ours is a constant only once loops are unrolled. */
ALWAYS_INLINE vec vec_theta_rho(vec a, vec left, vec right, unsigned count) {
  const vec theta = vrax1q_u64(left, right);
#define XAR(bits)                                                                                  \
  case (bits):                                                                                     \
    return vxarq_u64(a, theta, (64 - (bits)) % 64);
#define XAR_4(bits) XAR(bits) XAR((bits) + 1) XAR((bits) + 2) XAR((bits) + 3)
#define XAR_16(bits) XAR_4(bits) XAR_4((bits) + 4) XAR_4((bits) + 8) XAR_4((bits) + 12)
  switch (count) { XAR_16(0) XAR_16(16) XAR_16(32) XAR_16(48) default : __builtin_unreachable(); }
}

#endif
