/* The KEM against chosen ciphertexts. The message decides the whole ciphertext, so the receiver
 * can make it again, and answers any other with a secret that the sender cannot know. */
#include "base/secrets.h"
#include "lattice/newhope/hashes.h"
#include "lattice/newhope/kem.h"

/* A secret key is the inner secret key, the public key, and then this. */
typedef struct {
  uint8_t public_key_digest[NEWHOPE_SEED_BYTES];
  uint8_t rejection_key[NEWHOPE_SEED_BYTES];
} key_tail;

/* What is derived from the message and the public key. */
typedef struct {
  uint8_t key[NEWHOPE_SEED_BYTES];
  uint8_t coin[NEWHOPE_SEED_BYTES];
  uint8_t confirmation[NEWHOPE_SEED_BYTES];
} message_seeds;

static size_t tail_offset(const newhope_ring *ring) {
  return newhope_packed_bytes(ring) + newhope_public_key_bytes(ring);
}

static newhope_lengths lengths(const newhope_ring *ring) {
  return (newhope_lengths){.seed = 2 * NEWHOPE_SEED_BYTES,
                           .secret_key = tail_offset(ring) + sizeof(key_tail),
                           .ciphertext = newhope_encrypted_bytes(ring) + NEWHOPE_SEED_BYTES};
}

static void keygen(const newhope_context *context, uint8_t *secret_key, uint8_t *public_key,
                   const uint8_t *seed) {
  const newhope_ring *const ring = context->ring;
  newhope_cpa.keygen(context, secret_key, public_key, seed);
  copy_bytes(secret_key + newhope_packed_bytes(ring), public_key, newhope_public_key_bytes(ring));
  key_tail *const tail = (key_tail *)(secret_key + tail_offset(ring));
  newhope_digest(context, tail->public_key_digest, public_key, newhope_public_key_bytes(ring));
  copy_bytes(tail->rejection_key, seed + NEWHOPE_SEED_BYTES, NEWHOPE_SEED_BYTES);
}

/* Writes the one valid ciphertext of a message, and returns its key. */
static uint8_t *encrypt_message(const newhope_context *context, uint8_t *ciphertext,
                                const uint8_t *message, const uint8_t *public_key,
                                const uint8_t *public_key_digest) {
  message_seeds *const seeds =
      (message_seeds *)newhope_derive(context, 3, NEWHOPE_CCA_COINS, message, public_key_digest);
  newhope_encrypt(context, ciphertext, public_key, message, seeds->coin);
  copy_bytes(ciphertext + newhope_encrypted_bytes(context->ring), seeds->confirmation,
             NEWHOPE_SEED_BYTES);
  return seeds->key;
}

static void derive_shared_secret(const newhope_context *context, uint8_t *shared_secret,
                                 const uint8_t *key, const uint8_t *ciphertext) {
  uint8_t input[2 * NEWHOPE_SEED_BYTES];
  copy_bytes(input, key, NEWHOPE_SEED_BYTES);
  newhope_digest(context, input + NEWHOPE_SEED_BYTES, ciphertext,
                 lengths(context->ring).ciphertext);
  newhope_digest(context, shared_secret, input, sizeof input);
}

static void encapsulate(const newhope_context *context, uint8_t *ciphertext, uint8_t *shared_secret,
                        const uint8_t *public_key, const uint8_t *coins) {
  const uint8_t *const message = newhope_derive(context, 1, NEWHOPE_CCA_MESSAGE, coins, NULL);
  uint8_t digest[NEWHOPE_SEED_BYTES];
  newhope_digest(context, digest, public_key, newhope_public_key_bytes(context->ring));
  const uint8_t *const key = encrypt_message(context, ciphertext, message, public_key, digest);
  derive_shared_secret(context, shared_secret, key, ciphertext);
}

/* All ones unless the strings are equal. A word at a time, as equal_bytes() would be slow. */
static uint64_t mask_of_difference(const uint8_t *a, const uint8_t *b, size_t length) {
  uint64_t difference = 0;
  for (size_t i = 0; i < length; i += WORD_BYTES) {
    difference |= load_word(a + i) ^ load_word(b + i);
    /* Keeps the compiler from leaving the loop once the outcome is settled. */
    FORGET(difference);
  }
  return mask_of_bit((unsigned)((difference | (0 - difference)) >> (WORD_BITS - 1)));
}

static void decapsulate(const newhope_context *context, uint8_t *shared_secret,
                        const uint8_t *ciphertext, const uint8_t *secret_key) {
  const size_t length = lengths(context->ring).ciphertext;
  const uint8_t *const public_key = secret_key + newhope_packed_bytes(context->ring);
  const key_tail *const tail = (const key_tail *)(secret_key + tail_offset(context->ring));
  uint8_t *const message = newhope_take_bytes(context, NEWHOPE_SEED_BYTES);
  uint8_t *const valid = newhope_take_bytes(context, length);

  newhope_decrypt(context, message, ciphertext, secret_key);
  uint8_t *const key =
      encrypt_message(context, valid, message, public_key, tail->public_key_digest);
  const uint64_t rejected = mask_of_difference(ciphertext, valid, length);
  for (size_t i = 0; i < NEWHOPE_SEED_BYTES; i += WORD_BYTES) {
    const uint64_t word = load_word(key + i);
    store_word(key + i, word ^ (rejected & (word ^ load_word(tail->rejection_key + i))));
  }
  derive_shared_secret(context, shared_secret, key, ciphertext);
}

const newhope_kem newhope_cca = {lengths, keygen, encapsulate, decapsulate};
