#include "lattice/swifftx/haifa.h"

#include "base/bytes.h"
#include "lattice/swifftx/constants.h"

/* A block is the state with a piece of the message after the chaining value. The last piece ends
 * with the lengths of the message and of the digest. */
enum {
  MESSAGE_BITS = 8 * SWIFFTX_MESSAGE_BYTES,
  MESSAGE_AT = SWIFFT_OUTPUT_BYTES,
  COUNTER_AT = MESSAGE_AT + SWIFFTX_MESSAGE_BYTES,
  DIGEST_BITS_AT = COUNTER_AT - 2,
  LENGTH_AT = DIGEST_BITS_AT - WORD_BYTES,
  SUFFIX_BYTES = SWIFFTX_STATE_BYTES - SWIFFT_OUTPUT_BYTES,
};

static uint64_t read_counter(const uint8_t *block) {
  return __builtin_bswap64(load_word(block + COUNTER_AT));
}

static void store_big_endian(uint8_t *to, uint64_t value) {
  store_word(to, __builtin_bswap64(value));
}

static void load_state(uint8_t *block, const uint8_t *state) {
  copy_bytes(block, state, SWIFFT_OUTPUT_BYTES);
  copy_bytes(block + COUNTER_AT, state + SWIFFT_OUTPUT_BYTES, SUFFIX_BYTES);
}

static void absorb_block(swifftx_workspace *space, const uint8_t *message) {
  uint8_t *const block = space->block;
  copy_bytes(block + MESSAGE_AT, message, SWIFFTX_MESSAGE_BYTES);
  swifftx_compress(space, block, block);
  store_big_endian(block + COUNTER_AT, read_counter(block) + MESSAGE_BITS);
}

void swifftx_absorb(swifftx_workspace *space, uint8_t *state, const uint8_t *message,
                    size_t blocks) {
  load_state(space->block, state);
  for (size_t i = 0; i < blocks; i++) {
    absorb_block(space, message + i * SWIFFTX_MESSAGE_BYTES);
  }
  copy_bytes(state, space->block, SWIFFT_OUTPUT_BYTES);
  copy_bytes(state + SWIFFT_OUTPUT_BYTES, space->block + COUNTER_AT, SUFFIX_BYTES);
}

/* Fills a block's piece with less than a whole one, a 1 bit and zeros. Returns the bytes used. */
static size_t pad(uint8_t *piece, const uint8_t *tail, size_t tail_bits) {
  memset(piece, 0, SWIFFTX_MESSAGE_BYTES);
  copy_bytes(piece, tail, divide_up(tail_bits, 8));
  piece[tail_bits / 8] &= (uint8_t)(0xFF00U >> tail_bits % 8);
  xor_bit(piece, tail_bits, 1);
  return tail_bits / 8 + 1;
}

void swifftx_finish(swifftx_workspace *space, uint8_t *digest, size_t digest_bytes,
                    const uint8_t *state, const uint8_t *tail, size_t tail_bits) {
  uint8_t *const block = space->block;
  load_state(block, state);
  if (tail_bits == MESSAGE_BITS) {
    absorb_block(space, tail);
    tail_bits = 0;
  }

  /* The submission counts the padding's byte in the length, and starts another block even when
   * the lengths would just fit. */
  const size_t padded_bytes = pad(block + MESSAGE_AT, tail, tail_bits);
  const uint64_t length = read_counter(block) + 8 * padded_bytes;
  if (MESSAGE_AT + padded_bytes >= LENGTH_AT) {
    swifftx_compress(space, block, block);
    memset(block + MESSAGE_AT, 0, SWIFFTX_MESSAGE_BYTES);
    store_big_endian(block + COUNTER_AT, 0);
  }
  store_big_endian(block + LENGTH_AT, length);
  block[DIGEST_BITS_AT] = (uint8_t)(8 * digest_bytes >> 8);
  block[DIGEST_BITS_AT + 1] = (uint8_t)(8 * digest_bytes);
  swifftx_compress(space, block, block);

  space->kernels->smooth(space->digest, block, swifftx_final_key);
  copy_bytes(digest, space->digest, digest_bytes);
}
