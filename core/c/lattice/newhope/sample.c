#include "lattice/newhope/sample.h"

#include "hash/batch.h"

enum {
  BLOCK_COEFFICIENTS = 64,
  BLOCK_BYTES = BLOCK_COEFFICIENTS * sizeof(int16_t),
  CANDIDATE_BOUND = 5 * NEWHOPE_Q,
};

static selection all_blocks(const newhope_ring *ring) {
  static const uint16_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return (selection){indices, ring->n / BLOCK_COEFFICIENTS};
}

ALWAYS_INLINE hash_field field_block_number(void) {
  return (hash_field){.stride = 1, .length = 1};
}

/* Appends a candidate in any case, and counts it if it is small enough. Which ones are is too
 * random for a branch predictor. */
ALWAYS_INLINE size_t offer(uint16_t *block, size_t count, const uint8_t *bytes) {
  uint16_t candidate;
  memcpy(&candidate, bytes, sizeof candidate);
  block[count] = candidate;
  return count + (candidate < CANDIDATE_BOUND);
}

/* Continues a block from some of its stream's output, and returns the new count. */
ALWAYS_INLINE size_t fill_block(uint16_t *block, size_t count, const uint8_t *bytes,
                                const uint8_t *end) {
  for (; count < BLOCK_COEFFICIENTS && bytes != end; bytes += sizeof(uint16_t)) {
    count = offer(block, count, bytes);
  }
  return count;
}

/* For the one block in 30 million that its first 168 bytes do not fill. */
static NEVER_INLINE void finish_block(const newhope_context *context, uint16_t *block, size_t count,
                                      const uint8_t *seed, size_t number) {
  shake sponge;
  uint8_t used[SHAKE128_RATE];
  shake_start(&sponge, &context->shake128);
  shake_absorb(&sponge, seed, NEWHOPE_SEED_BYTES);
  shake_absorb_byte(&sponge, (uint8_t)number);
  shake_finish(&sponge, used, sizeof used);
  const uint8_t *const output = (const uint8_t *)sponge.state;
  while (count < BLOCK_COEFFICIENTS) {
    sponge.function.backend->keccak(sponge.state);
    count = fill_block(block, count, output, output + SHAKE128_RATE);
  }
}

void newhope_sample_uniform(const newhope_context *context, int16_t *poly, const uint8_t *seed) {
  const selection blocks = all_blocks(context->ring);
  const string_array streams = arena_take_strings(context->space, blocks.count, SHAKE128_RATE);
  const hash_field fields[] = {field_shared(seed, NEWHOPE_SEED_BYTES), field_block_number()};
  shake_batch(&context->shake128, streams, blocks, fields, COUNT_OF(fields));

  for (size_t number = 0; number < blocks.count; number++) {
    uint16_t *const block = (uint16_t *)poly + number * BLOCK_COEFFICIENTS;
    const uint8_t *const stream = string_at(streams, number);
    size_t count = 0;
    /* The first 64 candidates cannot overfill the block. */
    UNROLL
    for (size_t i = 0; i < BLOCK_BYTES; i += sizeof(uint16_t)) {
      count = offer(block, count, stream + i);
    }
    count = fill_block(block, count, stream + BLOCK_BYTES, stream + SHAKE128_RATE);
    if (count < BLOCK_COEFFICIENTS) {
      finish_block(context, block, count, seed, number);
    }
  }
  context->kernels->from_unsigned(poly, context->ring->n);
}

void newhope_sample_noise(const newhope_context *context, int16_t *poly, const uint8_t *seed,
                          uint8_t nonce) {
  const string_array outputs = {(uint8_t *)poly, BLOCK_BYTES, BLOCK_BYTES};
  const hash_field fields[] = {field_shared(seed, NEWHOPE_SEED_BYTES), field_byte(nonce),
                               field_block_number()};
  shake_batch(&context->shake256, outputs, all_blocks(context->ring), fields, COUNT_OF(fields));
  context->kernels->noise_from_bytes(poly, context->ring->n);
}
