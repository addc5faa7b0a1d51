/* An engine's operations on secrets: making and checking keys, signing and hashing. */
#include <string.h>

#include "base/secrets.h"
#include "interface/arguments.h"
#include "library/engine.h"
#include "library/input.h"
#include "library/key_pairs.h"
#include "picnic/statement.h"

static picnic_status make_key_pair(const picnic_engine *engine, picnic_secret_key *secret_key,
                                   picnic_public_key *public_key, picnic_bytes random) {
  if (engine->only_verifies || !secret_key || !public_key || !is_usable_by(engine, random) ||
      random.length != picnic_secret_key_bytes(engine->set)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  memmove(secret_key->data, random.data, random.length);
  return complete_key_pair(&engine->resources, secret_key, public_key);
}

picnic_status picnic_engine_make_key_pair(picnic_engine *engine, picnic_secret_key *secret_key,
                                          picnic_public_key *public_key, picnic_bytes random) {
  picnic_status status = claim_engine(engine);
  if (status == PICNIC_OK) {
    status = release_engine(engine, make_key_pair(engine, secret_key, public_key, random));
  }
  return keep_key_pair_if(status, secret_key, public_key);
}

picnic_status picnic_engine_get_public_key(picnic_engine *engine, picnic_public_key *public_key,
                                           picnic_bytes secret_key) {
  picnic_status status = claim_engine(engine);
  if (status == PICNIC_OK) {
    const bool is_sound = !engine->only_verifies && public_key && is_usable_by(engine, secret_key);
    status =
        release_engine(engine, is_sound ? get_public_key(&engine->resources, public_key, secret_key)
                                        : PICNIC_INVALID_ARGUMENT);
  }
  return keep_key_pair_if(status, NULL, public_key);
}

static bool can_read(const picnic_engine *engine, const picnic_input *message) {
  return is_sound_input(message) && is_usable_by(engine, message->bytes);
}

/* The core reads them before and after the message, whose reader might change the caller's. */
static picnic_bytes copied_to(uint8_t *copy, picnic_bytes secret) {
  if (secret.length > 0) {
    memcpy(copy, secret.data, secret.length);
  }
  return (picnic_bytes){copy, secret.length};
}

static NEVER_INLINE picnic_status sign(const picnic_engine *engine, picnic_room signature,
                                       size_t *length, const picnic_input *message,
                                       picnic_bytes secret_key, picnic_bytes entropy) {
  if (engine->only_verifies || !length || !is_usable_by(engine, bytes_in(signature)) ||
      signature.length < picnic_max_signature_bytes(engine->set) || !can_read(engine, message) ||
      !is_present(secret_key) || !is_present(entropy) ||
      entropy.length > PICNIC_MAX_ENTROPY_BYTES) {
    return PICNIC_INVALID_ARGUMENT;
  }
  if (secret_key.length > PICNIC_MAX_SECRET_KEY_BYTES) {
    return PICNIC_MALFORMED_KEY;
  }
  uint8_t key_copy[PICNIC_MAX_SECRET_KEY_BYTES];
  uint8_t entropy_copy[PICNIC_MAX_ENTROPY_BYTES];
  open_input input;
  start_input(&input, message, engine->window);
  compare_passes(&input, &(shake_function){engine->resources.backend, shake_rate_of(engine->set)});
  const picnic_status status =
      picnic_sign(&engine->resources, signature.data, length, &input.message,
                  copied_to(key_copy, secret_key), copied_to(entropy_copy, entropy));
  return end_input(&input, status);
}

picnic_status picnic_engine_sign(picnic_engine *engine, picnic_room signature,
                                 size_t *signature_length, const picnic_input *message,
                                 picnic_bytes secret_key, picnic_bytes entropy) {
  picnic_wipe(signature_length, sizeof *signature_length);
  picnic_status status = claim_engine(engine);
  if (status == PICNIC_OK) {
    status = release_engine(
        engine, sign(engine, signature, signature_length, message, secret_key, entropy));
  }
  /* The copies of the key and the entropy lie there. */
  wipe_stack();
  return status;
}

static NEVER_INLINE picnic_status hash(const picnic_engine *engine, picnic_room digest,
                                       const picnic_input *message) {
  if (!is_usable_by(engine, bytes_in(digest)) || !can_read(engine, message) ||
      message->context.data) {
    return PICNIC_INVALID_ARGUMENT;
  }
  open_input input;
  start_input(&input, message, engine->window);
  picnic_shake256(engine->resources.backend, digest.data, digest.length, &input.message);
  const picnic_status status = end_input(&input, PICNIC_OK);
  if (status != PICNIC_OK) {
    picnic_wipe(digest.data, digest.length);
  }
  return status;
}

picnic_status picnic_engine_shake256(picnic_engine *engine, picnic_room digest,
                                     const picnic_input *message) {
  picnic_status status = claim_engine(engine);
  if (status == PICNIC_OK) {
    status = release_engine(engine, hash(engine, digest, message));
  }
  wipe_stack();
  return status;
}
