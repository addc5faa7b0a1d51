/* The steps of ZKB++, in order. Each covers all repetitions. */
#ifndef PICNIC_ZKBPP_STEPS_H
#define PICNIC_ZKBPP_STEPS_H

#include "hash/backlog.h"
#include "picnic/zkbpp/proof.h"

/* Step 1, in tapes.c. The last two also start each transcript that the circuit will compute
 * with the random part of its gates, q[j] ^ q[j + 1]. */
void zkbpp_derive_tapes(const zkbpp_proof *proof);
void zkbpp_share_key(const zkbpp_proof *proof);
void zkbpp_recover_key_shares(const zkbpp_proof *proof);

/* Step 2, in parties.c. Both leave the outputs of all three parties. */
void zkbpp_run_all_parties(const zkbpp_proof *proof);
void zkbpp_run_opened_parties(const zkbpp_proof *proof);

/* Step 3, in commit.c. It tells the challenge's input as each part becomes ready. */
void zkbpp_commit(const zkbpp_proof *proof, backlog *challenge_input, passenger *rider);

/* Step 4, in challenge.c. This runs step 3, and meanwhile starts a sponge with all that comes
 * before the message. With `may_ride`, the sponge takes a lane of step 3's hashes. */
void zkbpp_absorb_commitments(shake *sponge, const shake_function *xof, const zkbpp_proof *proof,
                              bool may_ride);
/* Adds the message to what the sponge has absorbed, and expands the digest. */
void zkbpp_derive_challenge(const statement *claim, shake *sponge, uint8_t *challenge);
/* The verifier's last check. `scratch` has room for a challenge. */
bool zkbpp_gives_challenge(const statement *claim, shake *sponge, const uint8_t *challenge,
                           uint8_t *scratch);

/* The signature, in encoding.c. zkbpp_decode_openings() refuses all that no honest signer
 * writes, and must have accepted a signature before its commitments are read. */
size_t zkbpp_encode(const zkbpp_proof *proof, uint8_t *signature);
bool zkbpp_decode_openings(const zkbpp_proof *proof, picnic_bytes signature);
void zkbpp_decode_hidden_commitments(const zkbpp_proof *proof, picnic_bytes signature);

#endif
