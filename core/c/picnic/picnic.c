/* The core's operations: they check their arguments, choose the proof system, and wipe. */
#include "interface/core.h"

#include "base/secrets.h"
#include "picnic/kkw/kkw.h"
#include "picnic/zkbpp/zkbpp.h"

size_t picnic_max_signature_bytes(const picnic_set *set) {
  if (!set) {
    return 0;
  }
  return set->proof == PROOF_KKW ? kkw_max_signature_bytes(set) : zkbpp_max_signature_bytes(set);
}

static size_t workspace_bytes(const picnic_set *set, proof_role role) {
  arena space = {0};
  measure_derivation(set, &space);
  space.used = 0;
  lowmc_trace trace;
  lowmc_trace_lay_out(&trace, &set->cipher, &space);
  if (set->proof == PROOF_KKW) {
    kkw_measure(set, role, &space);
  } else {
    zkbpp_measure(set, role, &space);
  }
  return space.peak;
}

size_t picnic_workspace_bytes(const picnic_set *set) {
  return workspace_bytes(set, SIGNER);
}

size_t picnic_verify_workspace_bytes(const picnic_set *set) {
  return workspace_bytes(set, VERIFIER);
}

typedef bool key_decoder(key_fields *key, const picnic_set *set, picnic_bytes encoded);

static picnic_status start_statement(statement *claim, const picnic_resources *resources,
                                     key_decoder *decode, picnic_bytes key, arena *space) {
  const picnic_set *set = resources->constants->set;
  if (!set) {
    return PICNIC_BAD_CONSTANTS;
  }
  *claim = (statement){
      .set = set,
      .constants = resources->constants,
      .backend = resources->backend,
      .xof = {resources->backend, shake_rate_of(set)},
  };
  if (!decode(&claim->key, set, key)) {
    return PICNIC_MALFORMED_KEY;
  }
  lowmc_trace_lay_out(&claim->trace, &set->cipher, space);
  lowmc_add_plaintext(&claim->trace, &claim->constants->circuit, claim->key.plaintext);
  return PICNIC_OK;
}

static NEVER_INLINE picnic_status encrypt_with_key(statement *claim,
                                                   const picnic_resources *resources,
                                                   picnic_bytes secret_key, arena *space) {
  const picnic_status status =
      start_statement(claim, resources, decode_secret_key, secret_key, space);
  if (status == PICNIC_OK) {
    lowmc_encrypt(&claim->trace, &claim->constants->circuit, claim->key.secret);
  }
  return status;
}

static NEVER_INLINE picnic_status check_key(statement *claim, const picnic_resources *resources,
                                            picnic_bytes secret_key, arena *space) {
  const picnic_status status = encrypt_with_key(claim, resources, secret_key, space);
  if (status != PICNIC_OK) {
    return status;
  }
  bool matches =
      equal_bytes(claim->trace.ciphertext, claim->key.ciphertext, claim->set->block_bytes);
  /* The caller is told, and it is true of every key that can sign. */
  DECLASSIFY(&matches, sizeof matches);
  return matches ? PICNIC_OK : PICNIC_KEY_MISMATCH;
}

static NEVER_INLINE picnic_status sign(const statement *claim, picnic_bytes entropy, arena *space,
                                       uint8_t *signature, size_t *signature_length) {
  if (entropy.length != 0 && entropy.length != 2 * claim->set->seed_bytes) {
    return PICNIC_INVALID_ARGUMENT;
  }
  if (mimics_deterministic(claim, entropy)) {
    return PICNIC_UNSAFE_ENTROPY;
  }
  *signature_length = claim->set->proof == PROOF_KKW ? kkw_sign(claim, entropy, space, signature)
                                                     : zkbpp_sign(claim, entropy, space, signature);
  return *signature_length > 0 ? PICNIC_OK : PICNIC_FAULT;
}

/* The one exit of every operation on a secret key. */
ALWAYS_INLINE picnic_status wipe_and_return(picnic_status status, const arena *space) {
  arena_wipe(space);
  wipe_stack();
  return status;
}

picnic_status picnic_complete_key(const picnic_resources *resources, uint8_t *secret_key) {
  const picnic_set *set = resources->constants->set;
  if (!set) {
    return PICNIC_BAD_CONSTANTS;
  }
  arena space = {.memory = resources->workspace};
  statement claim;
  frame_secret_key(secret_key, set);
  const picnic_bytes framed = {secret_key, picnic_secret_key_bytes(set)};
  const picnic_status status = encrypt_with_key(&claim, resources, framed, &space);
  if (status == PICNIC_OK) {
    set_ciphertext(secret_key, set, claim.trace.ciphertext);
  }
  return wipe_and_return(status, &space);
}

picnic_status picnic_check_key(const picnic_resources *resources, picnic_bytes secret_key) {
  arena space = {.memory = resources->workspace};
  statement claim;
  return wipe_and_return(check_key(&claim, resources, secret_key, &space), &space);
}

picnic_status picnic_sign(const picnic_resources *resources, uint8_t *signature,
                          size_t *signature_length, const picnic_message *message,
                          picnic_bytes secret_key, picnic_bytes entropy) {
  arena space = {.memory = resources->workspace};
  statement claim;
  picnic_status status = check_key(&claim, resources, secret_key, &space);
  if (status == PICNIC_OK) {
    claim.message = message;
    status = sign(&claim, entropy, &space, signature, signature_length);
  }
  return wipe_and_return(status, &space);
}

/* Takes either the message, or the room to wait for it in. */
static picnic_status verify(const picnic_resources *resources, picnic_bytes signature,
                            const picnic_message *message, picnic_bytes public_key,
                            picnic_pending *pending) {
  arena space = {.memory = resources->workspace};
  statement claim;
  const picnic_status status =
      start_statement(&claim, resources, decode_public_key, public_key, &space);
  if (status != PICNIC_OK) {
    return status;
  }
  claim.message = message;
  const bool valid = claim.set->proof == PROOF_KKW
                         ? kkw_verify(&claim, signature, &space)
                         : zkbpp_verify(&claim, signature, &space, pending);
  return valid ? PICNIC_OK : PICNIC_INVALID_SIGNATURE;
}

picnic_status picnic_verify(const picnic_resources *resources, picnic_bytes signature,
                            const picnic_message *message, picnic_bytes public_key) {
  return verify(resources, signature, message, public_key, NULL);
}

picnic_status picnic_start_verify(const picnic_resources *resources, picnic_pending *pending,
                                  picnic_bytes signature, picnic_bytes public_key) {
  return verify(resources, signature, NULL, public_key, pending);
}
