#include "picnic/zkbpp/zkbpp.h"

#include "picnic/zkbpp/pending.h"
#include "picnic/zkbpp/steps.h"

void zkbpp_measure(const picnic_set *set, proof_role role, arena *space) {
  zkbpp_proof proof;
  zkbpp_lay_out(&proof, set, role, space);
}

size_t zkbpp_sign(const statement *claim, picnic_bytes entropy, arena *space, uint8_t *signature) {
  zkbpp_proof proof = {.claim = claim};
  zkbpp_lay_out(&proof, claim->set, SIGNER, space);
  derive_randomness(claim, entropy, proof.seeds.data, zkbpp_randomness_bytes(claim->set));
  zkbpp_select_all_parties(&proof);

  zkbpp_derive_tapes(&proof);
  zkbpp_share_key(&proof);
  zkbpp_run_all_parties(&proof);
  shake sponge;
  zkbpp_absorb_commitments(&sponge, &claim->xof, &proof, true);
  zkbpp_derive_challenge(claim, &sponge, proof.challenge);
  return is_spoilt(claim->message) ? 0 : zkbpp_encode(&proof, signature);
}

bool zkbpp_verify(const statement *claim, picnic_bytes signature, arena *space,
                  picnic_pending *pending) {
  zkbpp_proof proof = {.claim = claim};
  zkbpp_lay_out(&proof, claim->set, VERIFIER, space);
  if (!zkbpp_decode_openings(&proof, signature)) {
    return false;
  }
  zkbpp_select_opened_parties(&proof);

  zkbpp_derive_tapes(&proof);
  zkbpp_recover_key_shares(&proof);
  zkbpp_run_opened_parties(&proof);
  zkbpp_decode_hidden_commitments(&proof, signature);
  if (pending) {
    zkbpp_save_pending(&proof, pending);
    return true;
  }
  shake sponge;
  zkbpp_absorb_commitments(&sponge, &claim->xof, &proof, true);
  /* Nothing reads the seeds any more. */
  return zkbpp_gives_challenge(claim, &sponge, proof.challenge, proof.seeds.data);
}
