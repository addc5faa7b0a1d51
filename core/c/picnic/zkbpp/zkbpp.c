#include "picnic/zkbpp/zkbpp.h"

#include "base/secrets.h"
#include "picnic/zkbpp/steps.h"

void zkbpp_measure(const picnic_set *set, arena *space) {
  zkbpp_proof proof;
  zkbpp_lay_out(&proof, set, space);
}

size_t zkbpp_sign(const statement *claim, picnic_bytes entropy, arena *space, uint8_t *signature) {
  zkbpp_proof proof = {.claim = claim};
  zkbpp_lay_out(&proof, claim->set, space);
  derive_randomness(claim, entropy, proof.seeds.data, zkbpp_randomness_bytes(claim->set));
  zkbpp_select_all_parties(&proof);

  zkbpp_derive_tapes(&proof);
  zkbpp_share_key(&proof);
  zkbpp_run_all_parties(&proof);
  zkbpp_commit(&proof);
  zkbpp_derive_challenge(&proof, proof.challenge);
  return zkbpp_encode(&proof, signature);
}

bool zkbpp_verify(const statement *claim, picnic_bytes signature, arena *space) {
  zkbpp_proof proof = {.claim = claim};
  zkbpp_lay_out(&proof, claim->set, space);
  if (!zkbpp_decode_openings(&proof, signature)) {
    return false;
  }
  zkbpp_select_opened_parties(&proof);

  zkbpp_derive_tapes(&proof);
  zkbpp_recover_key_shares(&proof);
  zkbpp_run_opened_parties(&proof);
  zkbpp_commit(&proof);
  zkbpp_decode_hidden_commitments(&proof, signature);
  zkbpp_derive_challenge(&proof, proof.recomputed_challenge);
  return equal_bytes(proof.recomputed_challenge, proof.challenge, claim->set->repetitions);
}
