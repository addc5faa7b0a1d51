/* The KEM against passive attacks: it encrypts a random message, whose digest is the secret. */
#include "lattice/newhope/hashes.h"
#include "lattice/newhope/kem.h"

static newhope_lengths lengths(const newhope_ring *ring) {
  return (newhope_lengths){.seed = NEWHOPE_SEED_BYTES,
                           .secret_key = newhope_packed_bytes(ring),
                           .ciphertext = newhope_encrypted_bytes(ring)};
}

static void keygen(const newhope_context *context, uint8_t *secret_key, uint8_t *public_key,
                   const uint8_t *seed) {
  const uint8_t *const seeds = newhope_derive(context, 2, NEWHOPE_KEY_SEEDS, seed, NULL);
  newhope_make_keys(context, secret_key, public_key, seeds);
}

static void encapsulate(const newhope_context *context, uint8_t *ciphertext, uint8_t *shared_secret,
                        const uint8_t *public_key, const uint8_t *coins) {
  const uint8_t *const message = newhope_derive(context, 2, NEWHOPE_CPA_COINS, coins, NULL);
  const uint8_t *const coin = message + NEWHOPE_SEED_BYTES;
  newhope_encrypt(context, ciphertext, public_key, message, coin);
  newhope_digest(context, shared_secret, message, NEWHOPE_SEED_BYTES);
}

static void decapsulate(const newhope_context *context, uint8_t *shared_secret,
                        const uint8_t *ciphertext, const uint8_t *secret_key) {
  uint8_t *const message = newhope_take_bytes(context, NEWHOPE_SEED_BYTES);
  newhope_decrypt(context, message, ciphertext, secret_key);
  newhope_digest(context, shared_secret, message, NEWHOPE_SEED_BYTES);
}

const newhope_kem newhope_cpa = {lengths, keygen, encapsulate, decapsulate};
