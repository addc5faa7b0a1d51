#include "lattice/newhope/sample.h"

#include "hash/batch.h"

enum {
  BLOCK_COEFFICIENTS = 64,
  BLOCK_BYTES = BLOCK_COEFFICIENTS * sizeof(int16_t),
  CANDIDATES = SHAKE128_RATE / sizeof(uint16_t),
  /* So many candidates are taken at once, which can overfill a block. */
  GROUP = 12,
  CANDIDATE_BOUND = 5 * NEWHOPE_Q,
};

static selection all_blocks(const newhope_ring *ring) {
  static const uint16_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return (selection){indices, ring->n / BLOCK_COEFFICIENTS};
}

ALWAYS_INLINE hash_field field_block_number(void) {
  return (hash_field){.stride = 1, .length = 1};
}

/* Fills a block from one block of SHAKE128. It writes each candidate but counts only the small
 * ones, since which those are is too random for a branch predictor. */
static NEVER_INLINE size_t fill_block(uint16_t *numbers, size_t count, const uint8_t *candidates) {
  for (size_t first = 0; first < CANDIDATES && count < BLOCK_COEFFICIENTS; first += GROUP) {
    UNROLL
    for (size_t i = 0; i < GROUP; i++) {
      uint16_t candidate;
      memcpy(&candidate, candidates + (first + i) * sizeof candidate, sizeof candidate);
      numbers[count] = candidate;
      count += ((uint32_t)candidate - CANDIDATE_BOUND) >> 31;
    }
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
  while (count < BLOCK_COEFFICIENTS) {
    sponge.function.backend->keccak(sponge.state);
    count = fill_block(block, count, (const uint8_t *)sponge.state);
  }
}

int16_t *newhope_sample_uniform(const newhope_context *context, const uint8_t *seed) {
  const size_t n = context->ring->n;
  /* Spare numbers run into the next block, which overwrites them, or past the last. */
  int16_t *const poly = arena_take(context->space, (n + GROUP) * sizeof *poly);
  const size_t kept = context->space->used;
  const selection blocks = all_blocks(context->ring);
  const string_array streams = arena_take_strings(context->space, blocks.count, SHAKE128_RATE);
  const hash_field fields[] = {field_shared(seed, NEWHOPE_SEED_BYTES), field_block_number()};
  shake_batch(&context->shake128, streams, blocks, fields, COUNT_OF(fields));

  for (size_t number = 0; number < blocks.count; number++) {
    uint16_t *const block = (uint16_t *)poly + number * BLOCK_COEFFICIENTS;
    const size_t count = fill_block(block, 0, string_at(streams, number));
    if (count < BLOCK_COEFFICIENTS) {
      finish_block(context, block, count, seed, number);
    }
  }
  context->kernels->from_unsigned(poly, n);
  context->space->used = kept;
  return poly;
}

int16_t *newhope_sample_noise(const newhope_context *context, const uint8_t *seed, uint8_t nonce) {
  int16_t *const poly = newhope_take_poly(context);
  const string_array outputs = {(uint8_t *)poly, BLOCK_BYTES, BLOCK_BYTES};
  const hash_field fields[] = {field_shared(seed, NEWHOPE_SEED_BYTES), field_byte(nonce),
                               field_block_number()};
  shake_batch(&context->shake256, outputs, all_blocks(context->ring), fields, COUNT_OF(fields));
  context->kernels->noise_from_bytes(poly, context->ring->n);
  return poly;
}
