/* The operations that Keccak is made of, for a vector layer that has no instructions for them.
 * This is also their contract. Counts are constants from 1 to 63. */
#ifndef VEC_KECCAK_LOGIC_H
#define VEC_KECCAK_LOGIC_H

/* Whether the 25 words of a state, and what a round needs beside them, fit in registers. */
enum { VEC_HOLDS_STATE = 0 };

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
  return vec_xor(vec_xor(a, b), c);
}

/* a ^ (~b & c) */
ALWAYS_INLINE vec vec_chi(vec a, vec b, vec c) {
  return vec_xor(a, vec_andnot(b, c));
}

/* a ^ (b rotated left by one) */
ALWAYS_INLINE vec vec_xor_rotated(vec a, vec b) {
  return vec_xor(a, vec_rotate_left(b, 1));
}

/* a ^ b, rotated left */
ALWAYS_INLINE vec vec_xor_rotate(vec a, vec b, unsigned count) {
  return vec_rotate_left(vec_xor(a, b), count);
}

#endif
