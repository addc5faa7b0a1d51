/* The operations that need no set-up. */
#include <stdlib.h>

#include "base/secrets.h"
#include "interface/arguments.h"
#include "library/input.h"
#include "library/key_pairs.h"
#include "library/randomness.h"
#include "library/resources.h"

picnic_status picnic_generate_key_pair(picnic_secret_key *secret_key, picnic_public_key *public_key,
                                       const picnic_set *set) {
  if (!secret_key || !public_key || !set) {
    return keep_key_pair_if(PICNIC_INVALID_ARGUMENT, secret_key, public_key);
  }
  picnic_resources resources;
  picnic_status status = borrow_resources(&resources, set);
  if (status == PICNIC_OK) {
    status = take_randomness(secret_key->data, picnic_secret_key_bytes(set));
  }
  if (status == PICNIC_OK) {
    status = complete_key_pair(&resources, secret_key, public_key);
  }
  return_resources(&resources, set);
  return keep_key_pair_if(status, secret_key, public_key);
}

picnic_status picnic_get_public_key(picnic_public_key *public_key, picnic_bytes secret_key) {
  const picnic_set *set = set_named_by(secret_key);
  if (!public_key || !set) {
    return keep_key_pair_if(set ? PICNIC_INVALID_ARGUMENT : PICNIC_MALFORMED_KEY, NULL, public_key);
  }
  picnic_resources resources;
  picnic_status status = borrow_resources(&resources, set);
  if (status == PICNIC_OK) {
    status = get_public_key(&resources, public_key, secret_key);
  }
  return_resources(&resources, set);
  return keep_key_pair_if(status, NULL, public_key);
}

/* Fresh entropy also makes it harmless if another thread changes the message between its passes. */
static picnic_status sign_hedged(picnic_signature *signature, const picnic_input *message,
                                 picnic_bytes secret_key, const picnic_set *set) {
  uint8_t random[PICNIC_MAX_ENTROPY_BYTES];
  const picnic_bytes entropy = {random, picnic_security_bits(set) / 4};
  picnic_resources resources;
  picnic_status status = borrow_resources(&resources, set);
  if (status == PICNIC_OK) {
    status = take_randomness(random, entropy.length);
  }
  if (status == PICNIC_OK) {
    open_input input;
    start_input(&input, message, NULL);
    status = end_input(&input, picnic_sign(&resources, signature->data, &signature->length,
                                           &input.message, secret_key, entropy));
  }
  return_resources(&resources, set);
  wipe(random, sizeof random);
  return status;
}

picnic_status picnic_sign_with_context(picnic_signature *signature, picnic_bytes message,
                                       picnic_bytes context, picnic_bytes secret_key) {
  const picnic_input input = {.bytes = message, .context = context};
  const picnic_set *set = set_named_by(secret_key);
  picnic_wipe(signature, sizeof *signature);
  if (!signature || !is_sound_input(&input)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  if (!set) {
    return PICNIC_MALFORMED_KEY;
  }
  signature->data = malloc(picnic_max_signature_bytes(set));
  const picnic_status status =
      signature->data ? sign_hedged(signature, &input, secret_key, set) : PICNIC_OUT_OF_MEMORY;
  if (status != PICNIC_OK) {
    picnic_free_signature(signature);
  }
  return status;
}

picnic_status picnic_sign_message(picnic_signature *signature, picnic_bytes message,
                                  picnic_bytes secret_key) {
  return picnic_sign_with_context(signature, message, (picnic_bytes){0}, secret_key);
}

void picnic_free_signature(picnic_signature *signature) {
  if (signature) {
    free(signature->data);
    *signature = (picnic_signature){0};
  }
}

static picnic_status verify(picnic_bytes signature, const picnic_input *message,
                            picnic_bytes public_key) {
  const picnic_set *set = set_named_by(public_key);
  if (!is_present(signature) || !is_sound_input(message)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  if (!set) {
    return PICNIC_MALFORMED_KEY;
  }
  picnic_resources resources;
  picnic_status status = borrow_resources(&resources, set);
  if (status == PICNIC_OK) {
    open_input input;
    start_input(&input, message, NULL);
    status = end_input(&input, picnic_verify(&resources, signature, &input.message, public_key));
  }
  return_resources(&resources, set);
  return status;
}

int picnic_is_valid(picnic_bytes signature, picnic_bytes message, picnic_bytes context,
                    picnic_bytes public_key, picnic_status *reason) {
  const picnic_input input = {.bytes = message, .context = context};
  const picnic_status status = verify(signature, &input, public_key);
  if (reason) {
    *reason = status;
  }
  return status == PICNIC_OK;
}

void picnic_wipe(void *memory, size_t length) {
  if (memory) {
    wipe(memory, length);
  }
}
