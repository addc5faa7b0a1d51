/* Keccak-f[1600] in lanes, for a vector layer with registers enough to hold the state.
 * Such a layer defines VEC_HOLDS_STATE, and has three more operations:
 *
 *   vec_xor3(a, b, c)                       a ^ b ^ c
 *   vec_chi(a, b, c)                        a ^ (~b & c)
 *   vec_theta_rho(a, left, right, count)    a ^ left ^ (right <<< 1), all <<< count, from 0 to 63
 */
#ifndef KERNEL_KECCAK_REGISTERS_H
#define KERNEL_KECCAK_REGISTERS_H

#include "kernel/keccak_steps.h"

ALWAYS_INLINE void keccak_round_in_place(vec words[KECCAK_WORDS], uint64_t iota) {
  vec parity[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    const vec upper = vec_xor3(words[x], words[x + 5], words[x + 10]);
    parity[x] = vec_xor3(upper, words[x + 15], words[x + 20]);
  }
  vec rotated[KECCAK_WORDS];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    UNROLL
    for (size_t i = x; i < KECCAK_WORDS; i += 5) {
      rotated[i] = vec_theta_rho(words[i], parity[(x + 4) % 5], parity[(x + 1) % 5], keccak_rho[i]);
    }
  }
  UNROLL
  for (size_t y = 0; y < 5; y++) {
    UNROLL
    for (size_t x = 0; x < 5; x++) {
      words[x + 5 * y] =
          vec_chi(rotated[keccak_pi_source(x, y)], rotated[keccak_pi_source((x + 1) % 5, y)],
                  rotated[keccak_pi_source((x + 2) % 5, y)]);
    }
  }
  words[0] = vec_xor(words[0], vec_splat(iota));
}

/* `words` must be a local array of the caller's, or it cannot stay in registers. */
ALWAYS_INLINE void keccak_in_registers(vec words[KECCAK_WORDS], size_t first_round) {
  NO_UNROLL
  for (size_t round = first_round; round < KECCAK_ROUNDS; round++) {
    keccak_round_in_place(words, keccak_iota[round]);
  }
}

#endif
