#include "picnic/kkw/kkw.h"

#include "base/secrets.h"
#include "picnic/kkw/steps.h"

void kkw_measure(const picnic_set *set, proof_role role, arena *space) {
  kkw_proof proof;
  kkw_lay_out(&proof, set, role, space);
}

size_t kkw_sign(const statement *claim, picnic_bytes entropy, arena *space, uint8_t *signature) {
  kkw_proof proof = {.claim = claim};
  kkw_lay_out(&proof, claim->set, SIGNER, space);
  /* The salt, and the root seed that follows it. */
  derive_randomness(claim, entropy, proof.salt, SALT_BYTES + claim->set->seed_bytes);
  const selection all = kkw_select_all(&proof);

  kkw_expand_seeds(&proof);
  kkw_derive_tapes(&proof);
  kkw_preprocess(&proof, all);
  kkw_mask_key(&proof);
  if (!kkw_run_online(&proof, all)) {
    return 0;
  }
  kkw_commit_to_online_phase(&proof, all);
  kkw_commit_to_parties(&proof);
  kkw_commit_to_repetitions(&proof);
  kkw_hash_challenge(&proof, proof.challenge);
  kkw_expand_challenge(&proof);
  return is_spoilt(claim->message) ? 0 : kkw_encode(&proof, signature);
}

bool kkw_verify(const statement *claim, picnic_bytes signature, arena *space) {
  kkw_proof proof = {.claim = claim};
  kkw_lay_out(&proof, claim->set, VERIFIER, space);
  if (!kkw_decode_openings(&proof, signature)) {
    return false;
  }

  kkw_expand_seeds(&proof);
  kkw_stand_in_for_hidden_parties(&proof);
  kkw_derive_tapes(&proof);
  kkw_preprocess(&proof, proof.unopened);
  if (!kkw_run_online(&proof, proof.opened)) {
    return false;
  }
  kkw_commit_to_online_phase(&proof, proof.opened);
  kkw_commit_to_parties(&proof);
  kkw_decode_hidden_commitments(&proof, signature);
  kkw_commit_to_repetitions(&proof);

  uint8_t recomputed[MAX_DIGEST_BYTES];
  kkw_hash_challenge(&proof, recomputed);
  return equal_bytes(recomputed, proof.challenge, claim->set->digest_bytes);
}
