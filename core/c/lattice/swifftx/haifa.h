/* The hash: the compression function in HAIFA mode. */
#ifndef LATTICE_SWIFFTX_HAIFA_H
#define LATTICE_SWIFFTX_HAIFA_H

#include "lattice/swifftx/compress.h"

enum {
  SWIFFTX_MESSAGE_BYTES = 175,
  SWIFFTX_SALT_BYTES = 8,
  /* The chaining value, the count of bits so far as 8 big-endian bytes, and the salt. */
  SWIFFTX_STATE_BYTES = SWIFFT_OUTPUT_BYTES + 8 + SWIFFTX_SALT_BYTES,
};

/* Takes `blocks` times SWIFFTX_MESSAGE_BYTES. */
void swifftx_absorb(swifftx_workspace *space, uint8_t *state, const uint8_t *message,
                    size_t blocks);

/* Ends a message with `tail_bits` more bits, at most one block. The digest's length is 28, 32, 48
 * or 64 bytes. */
void swifftx_finish(swifftx_workspace *space, uint8_t *digest, size_t digest_bytes,
                    const uint8_t *state, const uint8_t *tail, size_t tail_bits);

#endif
