/* NewHope's two key encapsulations. Their buffers must come from newhope_take_bytes(). */
#ifndef LATTICE_NEWHOPE_KEM_H
#define LATTICE_NEWHOPE_KEM_H

#include "lattice/newhope/encryption.h"

typedef struct {
  size_t seed;
  size_t secret_key;
  size_t ciphertext;
} newhope_lengths;

typedef struct {
  newhope_lengths (*lengths)(const newhope_ring *ring);
  void (*keygen)(const newhope_context *context, uint8_t *secret_key, uint8_t *public_key,
                 const uint8_t *seed);
  void (*encapsulate)(const newhope_context *context, uint8_t *ciphertext, uint8_t *shared_secret,
                      const uint8_t *public_key, const uint8_t *coins);
  void (*decapsulate)(const newhope_context *context, uint8_t *shared_secret,
                      const uint8_t *ciphertext, const uint8_t *secret_key);
} newhope_kem;

extern const newhope_kem newhope_cpa;
extern const newhope_kem newhope_cca;

#endif
