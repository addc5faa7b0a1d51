/* Keccak-f[1600] on one state in each lane of a vector. */
#ifndef KERNEL_KECCAK_LANES_H
#define KERNEL_KECCAK_LANES_H

#include "kernel/keccak_steps.h"

/* Only the first `needed_words` words of the result are sure to be right. `spare` is scratch.
 * `first_round` is 0, or another even number for fewer rounds. */
static NEVER_INLINE void keccak_lanes(vec state[KECCAK_WORDS], vec spare[KECCAK_WORDS],
                                      size_t needed_words, size_t first_round);

#ifdef VEC_HOLDS_STATE
#include "kernel/keccak_registers.h"

static void keccak_lanes(vec state[KECCAK_WORDS], vec spare[KECCAK_WORDS], size_t needed_words,
                         size_t first_round) {
  (void)spare;
  (void)needed_words;
  vec words[KECCAK_WORDS];
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    words[i] = state[i];
  }
  keccak_in_registers(words, first_round);
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    state[i] = words[i];
  }
}

#else

/* The next round's column parities are gathered while the words are still in registers, which
 * saves reading the state twice. WebAssembly's engines run out of registers unless they read the
 * first planes again. */
#ifdef __wasm__
enum { FIRST_CARRIED_PLANE = 3 };
#else
enum { FIRST_CARRIED_PLANE = 0 };
#endif

ALWAYS_INLINE void carry_parity(vec parity[5], size_t x, size_t y, vec word) {
  if ((int)y >= FIRST_CARRIED_PLANE) {
    parity[x] = y == FIRST_CARRIED_PLANE ? word : vec_xor(parity[x], word);
  }
}

/* Plane y of a round's output. */
ALWAYS_INLINE void keccak_lanes_plane(vec *to, const vec *from, const vec theta[5], vec parity[5],
                                      size_t y, uint64_t iota) {
  vec plane[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    const size_t source = keccak_pi_source(x, y);
    const vec lane = vec_xor(from[source], theta[source % 5]);
    plane[x] = source == 0 ? lane : vec_rotate_left(lane, keccak_rho[source]);
  }
  UNROLL
  for (size_t step = 1; step <= 5; step++) {
    /* In this order some words are negated at their last use, which spares a copy of them. */
    const size_t x = 2 * step % 5;
    vec lane = vec_xor(plane[x], vec_andnot(plane[(x + 1) % 5], plane[(x + 2) % 5]));
    if (x == 0 && y == 0) {
      lane = vec_xor(lane, vec_splat(iota));
    }
    to[x + 5 * y] = lane;
    carry_parity(parity, x, y, lane);
    COMPILER_BARRIER();
  }
}

/* Adds the planes that were not carried. `scratch` has room for a plane. */
ALWAYS_INLINE void complete_parities(vec parity[5], const vec *state, vec *scratch) {
  if (FIRST_CARRIED_PLANE == 0) {
    return;
  }
  /* An address that two loads share is computed apart, where each could add its offset for free. */
  FORGET(state);
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    UNROLL
    for (size_t y = 0; y != FIRST_CARRIED_PLANE; y++) {
      parity[x] = vec_xor(parity[x], state[x + 5 * y]);
    }
    /* An engine computes a value only when it must, and would hold all the words until then. */
    scratch[x] = parity[x];
    COMPILER_BARRIER();
  }
}

/* Skips the planes past the first `needed_words` words. */
ALWAYS_INLINE void keccak_lanes_round(vec *to, const vec *from, vec parity[5], uint64_t iota,
                                      size_t needed_words) {
  complete_parities(parity, from, to + 20);
  vec theta[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    theta[x] = vec_xor(parity[(x + 4) % 5], vec_rotate_left(parity[(x + 1) % 5], 1));
  }
  UNROLL
  for (size_t y = 0; y < 5; y++) {
    if (5 * y < needed_words) {
      keccak_lanes_plane(to, from, theta, parity, y, iota);
    }
  }
}

/* Rounds alternate between the state and `spare`. */
static void keccak_lanes(vec state[KECCAK_WORDS], vec spare[KECCAK_WORDS], size_t needed_words,
                         size_t first_round) {
  vec parity[5];
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    carry_parity(parity, i % 5, i / 5, state[i]);
  }
  vec *from = state;
  vec *to = spare;
  NO_UNROLL
  for (size_t round = first_round; round < KECCAK_ROUNDS - 1; round++) {
    keccak_lanes_round(to, from, parity, keccak_iota[round], KECCAK_WORDS);
    vec *const written = to;
    to = from;
    from = written;
  }
  keccak_lanes_round(state, spare, parity, keccak_iota[KECCAK_ROUNDS - 1], needed_words);
}

#endif
#endif
