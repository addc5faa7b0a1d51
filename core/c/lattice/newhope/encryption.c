#include "lattice/newhope/encryption.h"

#include "base/secrets.h"
#include "lattice/newhope/sample.h"

enum { SECRET_NONCE, ERROR_NONCE, MASK_NONCE };

static int16_t *transformed_noise(const newhope_context *context, const uint8_t *seed,
                                  uint8_t nonce) {
  int16_t *const noise = newhope_sample_noise(context, seed, nonce);
  context->kernels->transform_noise(noise, context->ring);
  return noise;
}

static int16_t *unpacked(const newhope_context *context, const uint8_t *bytes) {
  int16_t *const poly = newhope_take_poly(context);
  context->kernels->unpack(poly, bytes, context->ring->n);
  return poly;
}

/* Pack(A * secret + error), which is what each side sends. */
static void write_share(const newhope_context *context, uint8_t *packed, const int16_t *secret,
                        const uint8_t *public_seed, const uint8_t *noise_seed) {
  const size_t n = context->ring->n;
  const size_t kept = context->space->used;
  /* It is part of the public key, even where it comes from a seed or a secret key. */
  DECLASSIFY(public_seed, NEWHOPE_SEED_BYTES);
  int16_t *const share = newhope_sample_uniform(context, public_seed);
  context->kernels->multiply(share, secret, n);
  context->kernels->add(share, transformed_noise(context, noise_seed, ERROR_NONCE), n);
  context->kernels->pack(packed, share, n);
  context->space->used = kept;
}

/* INTT(the other side's share * secret), which is nearly the same on both sides. */
static int16_t *common_mask(const newhope_context *context, const uint8_t *packed_share,
                            const int16_t *secret) {
  int16_t *const mask = newhope_take_poly(context);
  const size_t kept = context->space->used;
  int16_t *const product = unpacked(context, packed_share);
  context->kernels->multiply(product, secret, context->ring->n);
  context->kernels->transform_back(mask, product, context->ring);
  context->space->used = kept;
  return mask;
}

void newhope_make_keys(const newhope_context *context, uint8_t *secret_key, uint8_t *public_key,
                       const uint8_t *seeds) {
  const uint8_t *const noise_seed = seeds + NEWHOPE_SEED_BYTES;
  const int16_t *const secret = transformed_noise(context, noise_seed, SECRET_NONCE);
  context->kernels->pack(secret_key, secret, context->ring->n);
  write_share(context, public_key, secret, seeds, noise_seed);
  copy_bytes(public_key + newhope_packed_bytes(context->ring), seeds, NEWHOPE_SEED_BYTES);
}

void newhope_encrypt(const newhope_context *context, uint8_t *encrypted, const uint8_t *public_key,
                     const uint8_t *message, const uint8_t *coin) {
  const size_t n = context->ring->n;
  const size_t packed_bytes = newhope_packed_bytes(context->ring);
  const int16_t *const secret = transformed_noise(context, coin, SECRET_NONCE);
  write_share(context, encrypted, secret, public_key + packed_bytes, coin);

  int16_t *const mask = common_mask(context, public_key, secret);
  context->kernels->add(mask, newhope_sample_noise(context, coin, MASK_NONCE), n);
  context->kernels->hide_message(encrypted + packed_bytes, mask, message, n);
}

void newhope_decrypt(const newhope_context *context, uint8_t *message, const uint8_t *encrypted,
                     const uint8_t *secret_key) {
  const size_t kept = context->space->used;
  const int16_t *const mask = common_mask(context, encrypted, unpacked(context, secret_key));
  const uint8_t *const compressed = encrypted + newhope_packed_bytes(context->ring);
  context->kernels->reveal_message(message, mask, compressed, context->ring->n);
  context->space->used = kept;
}
