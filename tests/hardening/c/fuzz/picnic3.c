/* Any bytes as a picnic3 signature. */
#include <stdlib.h>

#include "picnic/kkw/steps.h"
#include "target.h"

bool target_covers(const picnic_set *set) {
  return set->proof == PROOF_KKW;
}

picnic_bytes target_seed(const fixture *test) {
  return test->signature;
}

/* Has the signer's encoder answer this challenge, with whatever the workspace holds. */
static size_t length_for_challenge(const fixture *test, const uint8_t *challenge) {
  const picnic_set *set = test->set;
  const statement claim = {.set = set, .xof = {test->resources.backend, shake_rate_of(set)}};
  arena space = {.memory = test->resources.workspace};
  kkw_proof proof = {.claim = &claim};
  kkw_lay_out(&proof, set, SIGNER, &space);
  memcpy(proof.challenge, challenge, set->digest_bytes);
  kkw_expand_challenge(&proof);
  uint8_t *const signature = malloc(picnic_max_signature_bytes(set));
  const size_t length = kkw_encode(&proof, signature);
  free(signature);
  return length;
}

void target_try(const fixture *test, picnic_bytes input) {
  try_signature(test, input);
  if (input.length >= test->set->digest_bytes) {
    const size_t length = length_for_challenge(test, input.data);
    try_with_length(test, input, length);
    /* With zeros for the rest, the padding passes too, and the trees are walked. */
    try_with_length(test, (picnic_bytes){input.data, min_size(input.length, 1024)}, length);
  }
}
