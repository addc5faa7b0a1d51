/* The constants of Keccak-f[1600] (FIPS 202, section 3.2). Lane (x, y) is word x + 5y. */
#ifndef KERNEL_KECCAK_STEPS_H
#define KERNEL_KECCAK_STEPS_H

#include "kernel/types.h"

enum { KECCAK_ROUNDS = 24 };

static const uint64_t keccak_iota[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808A, 0x8000000080008000,
    0x000000000000808B, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008A, 0x0000000000000088, 0x0000000080008009, 0x000000008000000A,
    0x000000008000808B, 0x800000000000008B, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800A, 0x800000008000000A,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t keccak_rho[KECCAK_WORDS] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

/* The word that step pi moves to (x, y). */
ALWAYS_INLINE size_t keccak_pi_source(size_t x, size_t y) {
  return (x + 3 * y) % 5 + 5 * x;
}

/* SHAKE's domain bits with the first bit of the padding, and the padding's last bit. */
enum { SHAKE_SUFFIX = 0x1F, SHAKE_LAST_BYTE = 0x80 };

#endif
