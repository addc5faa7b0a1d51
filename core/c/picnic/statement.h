/* What a signature proves, and the hashing that every proof system does the same way
 * (format.md, section 3). */
#ifndef PICNIC_STATEMENT_H
#define PICNIC_STATEMENT_H

#include "hash/batch.h"
#include "lowmc/cipher.h"
#include "picnic/constants.h"
#include "picnic/keys.h"

/* "The signer of this message knows a key that encrypts this plaintext to this ciphertext." */
typedef struct {
  const picnic_set *set;
  const picnic_constants *constants;
  const picnic_backend *backend;
  shake_function xof;
  const picnic_message *message;
  key_fields key;
  /* The signer has all of it; the verifier, only its public terms. */
  lowmc_trace trace;
} statement;

/* The verifier encodes nothing afterwards, so more of its arrays can share their memory. */
typedef enum { SIGNER, VERIFIER } proof_role;

/* Level 1 uses SHAKE128, and all other sets SHAKE256. */
ALWAYS_INLINE size_t shake_rate_of(const picnic_set *set) {
  return 8 * set->seed_bytes == 128 && set->id != EXPERIMENTAL_SET_ID ? SHAKE128_RATE
                                                                      : SHAKE256_RATE;
}

/* After the challenge: whether it is for another message than the seeds are. */
ALWAYS_INLINE bool is_spoilt(const picnic_message *message) {
  return message->is_spoilt && *message->is_spoilt;
}

/* The byte that the hash functions H0 to H5 put before their input. */
typedef enum { H0, H1, H2, H3, H4, H5 } hash_prefix;

/* The signer's randomness: XOF(sk || M || C || p || u16(n) || entropy). */
void derive_randomness(const statement *claim, picnic_bytes entropy, uint8_t *output,
                       size_t length);

/* Whether that input would end as one without entropy does. It could then equal the input for a
 * longer message, and two signatures that share their seeds reveal the key. */
bool mimics_deterministic(const statement *claim, picnic_bytes entropy);

/* Absorbs C || p. */
void absorb_public_key(shake *sponge, const statement *claim);

/* digest = H1(digest), for when a challenge runs out of bits. */
void rehash_challenge(const statement *claim, uint8_t *digest);

#endif
