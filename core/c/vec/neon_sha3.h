/* NEON with the SHA3 extension, which has an instruction for each of Keccak's operations.
 * keccak_logic.h states the contract. */
#ifndef VEC_NEON_SHA3_H
#define VEC_NEON_SHA3_H

#include "vec/neon.h"

enum { VEC_HOLDS_STATE = 1 };

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
  return veor3q_u64(a, b, c);
}

ALWAYS_INLINE vec vec_chi(vec a, vec b, vec c) {
  return vbcaxq_u64(a, c, b);
}

ALWAYS_INLINE vec vec_xor_rotated(vec a, vec b) {
  return vrax1q_u64(a, b);
}

/* The intrinsic wants a literal, where ours is a constant only once loops are unrolled. */
ALWAYS_INLINE vec vec_xor_rotate(vec a, vec b, unsigned count) {
#define XAR(left)                                                                                  \
  case (left):                                                                                     \
    return vxarq_u64(a, b, (64 - (left)) % 64);
#define XAR_4(left) XAR(left) XAR((left) + 1) XAR((left) + 2) XAR((left) + 3)
#define XAR_16(left) XAR_4(left) XAR_4((left) + 4) XAR_4((left) + 8) XAR_4((left) + 12)
  switch (count) { XAR_16(0) XAR_16(16) XAR_16(32) XAR_16(48) default : __builtin_unreachable(); }
}

#endif
