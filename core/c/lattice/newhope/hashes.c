#include "lattice/newhope/hashes.h"

void newhope_digest(const newhope_context *context, uint8_t *digest, const uint8_t *input,
                    size_t length) {
  shake sponge;
  shake_start(&sponge, &context->shake256);
  shake_absorb(&sponge, input, length);
  shake_finish(&sponge, digest, NEWHOPE_SEED_BYTES);
}

uint8_t *newhope_derive(const newhope_context *context, size_t count, newhope_domain domain,
                        const uint8_t *first, const uint8_t *second) {
  uint8_t *const seeds = newhope_take_bytes(context, count * NEWHOPE_SEED_BYTES);
  shake sponge;
  shake_start(&sponge, &context->shake256);
  shake_absorb_byte(&sponge, (uint8_t)domain);
  shake_absorb(&sponge, first, NEWHOPE_SEED_BYTES);
  if (second) {
    shake_absorb(&sponge, second, NEWHOPE_SEED_BYTES);
  }
  shake_finish(&sponge, seeds, count * NEWHOPE_SEED_BYTES);
  return seeds;
}
