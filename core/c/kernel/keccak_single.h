/* Keccak-f[1600] on one state, for the hashes that have no siblings. */
#ifndef KERNEL_KECCAK_SINGLE_H
#define KERNEL_KECCAK_SINGLE_H

#include <stdbool.h>

#include "kernel/keccak_steps.h"

/* Without an and-not instruction, step chi costs 25 NOTs a round. Keeping these six lanes
 * inverted between rounds lets most of them cancel (the designers' "lane complementing"). */
#if defined(__BMI__) || defined(__aarch64__)
enum { INVERTED_LANES = 0 };
#else
enum { INVERTED_LANES = 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20 };
#endif

ALWAYS_INLINE bool stored_inverted(size_t word) {
  return ((unsigned)INVERTED_LANES >> word) & 1U;
}

ALWAYS_INLINE bool parity_inverted(size_t x) {
  return stored_inverted(x) ^ stored_inverted(x + 5) ^ stored_inverted(x + 10) ^
         stored_inverted(x + 15) ^ stored_inverted(x + 20);
}

ALWAYS_INLINE bool inverted_after_theta(size_t word) {
  return stored_inverted(word) ^ parity_inverted((word + 4) % 5) ^ parity_inverted((word + 1) % 5);
}

ALWAYS_INLINE uint64_t invert_if(bool condition, uint64_t word) {
  return condition ? ~word : word;
}

ALWAYS_INLINE uint64_t rotate_word(uint64_t word, unsigned count) {
  return (word << count) | (word >> ((64 - count) % 64));
}

/* A word after step rho, in both polarities, of which `inverted` says the one that came free. */
typedef struct {
  uint64_t polarity[2];
  bool inverted;
} chi_input;

ALWAYS_INLINE chi_input with_both_polarities(uint64_t word, bool inverted) {
  uint64_t opposite = ~word;
  if (INVERTED_LANES != 0) {
    /* Otherwise the compiler rewrites the formulas below, and undoes the saving. */
    FORGET(opposite);
  }
  return (chi_input){{inverted ? opposite : word, inverted ? word : opposite}, inverted};
}

/* a ^ (~b & c), in whichever of De Morgan's forms uses the free polarities. */
ALWAYS_INLINE uint64_t chi(chi_input a, chi_input b, chi_input c, bool inverted) {
  const bool use_or = b.inverted != c.inverted ? c.inverted : a.inverted != inverted;
  return use_or ? a.polarity[!inverted] ^ (b.polarity[0] | c.polarity[1])
                : a.polarity[inverted] ^ (b.polarity[1] & c.polarity[0]);
}

ALWAYS_INLINE void column_parities(uint64_t parity[5], const uint64_t *state) {
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
  }
}

/* `parity` holds the column parities of `from`, and is left holding those of `to`. */
ALWAYS_INLINE void keccak_single_round(uint64_t *to, const uint64_t *from, uint64_t parity[5],
                                       uint64_t iota) {
  uint64_t theta[5];
  UNROLL
  for (size_t x = 0; x < 5; x++) {
    theta[x] = parity[(x + 4) % 5] ^ rotate_word(parity[(x + 1) % 5], 1);
  }
  UNROLL
  for (size_t y = 0; y < 5; y++) {
    chi_input plane[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
      const size_t source = keccak_pi_source(x, y);
      const uint64_t lane = rotate_word(from[source] ^ theta[source % 5], keccak_rho[source]);
      plane[x] = with_both_polarities(lane, inverted_after_theta(source));
    }
    UNROLL
    for (size_t x = 0; x < 5; x++) {
      uint64_t word =
          chi(plane[x], plane[(x + 1) % 5], plane[(x + 2) % 5], stored_inverted(x + 5 * y));
      if (x == 0 && y == 0) {
        word ^= iota;
      }
      to[x + 5 * y] = word;
      parity[x] = y == 0 ? word : parity[x] ^ word;
    }
  }
}

static NEVER_INLINE void keccak_single(uint64_t state[KECCAK_WORDS]) {
  uint64_t even[KECCAK_WORDS];
  uint64_t odd[KECCAK_WORDS];
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    even[i] = invert_if(stored_inverted(i), state[i]);
  }
  uint64_t parity[5];
  column_parities(parity, even);
  NO_UNROLL
  for (size_t round = 0; round < KECCAK_ROUNDS; round++) {
#ifdef __wasm__
    /* Engines allocate registers best for one round, with nothing but the state carried over. */
    column_parities(parity, even);
    keccak_single_round(odd, even, parity, keccak_iota[round]);
    memcpy(even, odd, sizeof even);
#else
    keccak_single_round(odd, even, parity, keccak_iota[round]);
    keccak_single_round(even, odd, parity, keccak_iota[++round]);
#endif
  }
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    state[i] = invert_if(stored_inverted(i), even[i]);
  }
}

#endif
