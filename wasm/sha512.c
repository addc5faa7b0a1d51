/* The blocks of SHA-512 (FIPS 180-4, section 6.4), for documents where there is no node:crypto.
 * The caller pads the message, and works out the constants, which would not compress. */
#include <string.h>

#include "base/secrets.h"
#include "signatures.h"

enum { STATE_WORDS = 8, BLOCK_WORDS = 16, ROUNDS = 80, BLOCKS_PER_READ = 64 };

static struct {
  uint64_t state[STATE_WORDS];
  uint64_t constants[ROUNDS];
} saved;

ALWAYS_INLINE uint64_t rotate_right(uint64_t word, unsigned bits) {
  return word >> bits | word << (64 - bits);
}

static void compress(uint64_t words[ROUNDS], const uint8_t *block) {
  for (size_t at = 0; at < BLOCK_WORDS * sizeof *words; at++) {
    ((uint8_t *)words)[at ^ 7] = block[at];
  }
  for (size_t t = 0; t < ROUNDS - BLOCK_WORDS; t++) {
    const uint64_t x = words[t + 1];
    const uint64_t y = words[t + 14];
    words[t + 16] = words[t] + (rotate_right(x, 1) ^ rotate_right(x, 8) ^ x >> 7) + words[t + 9] +
                    (rotate_right(y, 19) ^ rotate_right(y, 61) ^ y >> 6);
  }
  /* A round's a to h are eight of these, from the top. The next round's start one higher. */
  uint64_t variables[STATE_WORDS + ROUNDS];
  memcpy(variables, saved.state, sizeof saved.state);
  for (size_t t = 0; t < ROUNDS; t++) {
    uint64_t *const v = variables + t;
    const uint64_t a = v[7];
    const uint64_t e = v[3];
    const uint64_t sum = v[0] + (rotate_right(e, 14) ^ rotate_right(e, 18) ^ rotate_right(e, 41)) +
                         ((e & v[2]) ^ (~e & v[1])) + saved.constants[t] + words[t];
    v[4] += sum;
    v[8] = sum + (rotate_right(a, 28) ^ rotate_right(a, 34) ^ rotate_right(a, 39)) +
           ((a & v[6]) ^ (v[5] & (a ^ v[6])));
  }
  NO_UNROLL
  for (size_t at = 0; at < STATE_WORDS; at++) {
    saved.state[at] += variables[ROUNDS + at];
  }
}

static NEVER_INLINE void absorb_message(void) {
  uint8_t blocks[BLOCKS_PER_READ][BLOCK_WORDS * sizeof(uint64_t)];
  uint64_t words[ROUNDS];
  size_t length = 0;
  for (size_t index = 0; (length = read_message(index, blocks[0], sizeof blocks)) > 0; index++) {
    for (size_t block = 0; block < length / sizeof blocks[0]; block++) {
      compress(words, blocks[block]);
    }
  }
}

/* The state, from h to a, and then the constants. */
void *EXPORT(sha512_state)(void) {
  return &saved;
}

/* The message is of whole blocks. */
void EXPORT(resume_sha512)(void) {
  absorb_message();
  wipe_stack();
}
