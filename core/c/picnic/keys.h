/* The key formats: id || C || p in public, and id || sk || C || p in secret
 * (format.md, section 3). */
#ifndef PICNIC_KEYS_H
#define PICNIC_KEYS_H

#include <stdbool.h>

#include "picnic/sets.h"

/* Views into an encoded key. The plaintext directly follows the ciphertext. */
typedef struct {
  /* NULL in a public key. */
  const uint8_t *secret;
  const uint8_t *ciphertext;
  const uint8_t *plaintext;
} key_fields;

/* Both refuse another set's id, a wrong length and nonzero padding. */
bool decode_public_key(key_fields *key, const picnic_set *set, picnic_bytes encoded);
bool decode_secret_key(key_fields *key, const picnic_set *set, picnic_bytes encoded);

/* Writes the id and clears the padding of a secret key's three fields. */
void frame_secret_key(uint8_t *encoded, const picnic_set *set);

void set_ciphertext(uint8_t *encoded_secret_key, const picnic_set *set, const uint8_t *ciphertext);

#endif
