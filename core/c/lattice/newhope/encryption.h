/* The public-key encryption inside both KEMs. Keys, ciphertexts and messages must have the slack
 * that kernels need, and that of an output may be overwritten. */
#ifndef LATTICE_NEWHOPE_ENCRYPTION_H
#define LATTICE_NEWHOPE_ENCRYPTION_H

#include "lattice/newhope/context.h"

/* A polynomial, and so also a secret key. */
ALWAYS_INLINE size_t newhope_packed_bytes(const newhope_ring *ring) {
  return ring->n / 8 * NEWHOPE_PACKED_BITS;
}

ALWAYS_INLINE size_t newhope_public_key_bytes(const newhope_ring *ring) {
  return newhope_packed_bytes(ring) + NEWHOPE_SEED_BYTES;
}

ALWAYS_INLINE size_t newhope_encrypted_bytes(const newhope_ring *ring) {
  return newhope_packed_bytes(ring) + ring->n / 8 * NEWHOPE_COMPRESSED_BITS;
}

/* `seeds` is the public seed and then the noise seed. */
void newhope_make_keys(const newhope_context *context, uint8_t *secret_key, uint8_t *public_key,
                       const uint8_t *seeds);

void newhope_encrypt(const newhope_context *context, uint8_t *encrypted, const uint8_t *public_key,
                     const uint8_t *message, const uint8_t *coin);

void newhope_decrypt(const newhope_context *context, uint8_t *message, const uint8_t *encrypted,
                     const uint8_t *secret_key);

#endif
