/* Keccak-f[1600] on one state in each lane of a vector. */
#ifndef KERNEL_KECCAK_LANES_H
#define KERNEL_KECCAK_LANES_H

#include "kernel/keccak_registers.h"

/* Plane y of a round's output. Gathering the next round's column parities here, while the
 * words are still in registers, saves reading the state twice. */
ALWAYS_INLINE void keccak_lanes_plane(vec *to, const vec *from, const vec theta[5], vec parity[5],
                                      size_t y, uint64_t iota) {
  vec plane[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    const size_t source = keccak_pi_source(x, y);
    plane[x] = source == 0 ? vec_xor(from[0], theta[0])
                           : vec_xor_rotate(from[source], theta[source % 5], keccak_rho[source]);
  }
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    vec lane = vec_chi(plane[x], plane[(x + 1) % 5], plane[(x + 2) % 5]);
    if (x == 0 && y == 0) {
      lane = vec_xor(lane, vec_splat(iota));
    }
    to[x + 5 * y] = lane;
    parity[x] = y == 0 ? lane : vec_xor(parity[x], lane);
  }
}

/* Skips the planes past the first `needed_words` words. */
ALWAYS_INLINE void keccak_lanes_round(vec *to, const vec *from, vec parity[5], uint64_t iota,
                                      size_t needed_words) {
  vec theta[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    theta[x] = vec_xor_rotated(parity[(x + 4) % 5], parity[(x + 1) % 5]);
  }
  UNROLL
  for (size_t y = 0; y < 5; y++) {
    if (5 * y < needed_words) {
      keccak_lanes_plane(to, from, theta, parity, y, iota);
    }
  }
}

/* Rounds alternate between the state and `spare`. */
ALWAYS_INLINE void keccak_in_memory(vec state[KECCAK_WORDS], vec spare[KECCAK_WORDS],
                                    size_t needed_words) {
  vec parity[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    const vec upper = vec_xor(vec_xor(state[x], state[x + 5]), state[x + 10]);
    parity[x] = vec_xor(upper, vec_xor(state[x + 15], state[x + 20]));
  }
  vec *from = state;
  vec *to = spare;
  NO_UNROLL
  for (size_t round = 0; round < KECCAK_ROUNDS - 1; round++) {
    keccak_lanes_round(to, from, parity, keccak_iota[round], KECCAK_WORDS);
    vec *const written = to;
    to = from;
    from = written;
  }
  keccak_lanes_round(state, spare, parity, keccak_iota[KECCAK_ROUNDS - 1], needed_words);
}

/* Only the first `needed_words` words of the result are sure to be right. */
static NEVER_INLINE void keccak_lanes(vec state[KECCAK_WORDS], vec spare[KECCAK_WORDS],
                                      size_t needed_words) {
  if (!VEC_HOLDS_STATE) {
    keccak_in_memory(state, spare, needed_words);
    return;
  }
  vec words[KECCAK_WORDS];
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    words[i] = state[i];
  }
  keccak_in_registers(words);
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    state[i] = words[i];
  }
}

#endif
