/* The steps of picnic3, in order. Each covers every seed that is known, or the repetitions
 * that it is given. */
#ifndef PICNIC_KKW_STEPS_H
#define PICNIC_KKW_STEPS_H

#include "picnic/kkw/proof.h"

/* Step 1, in seeds.c and tapes.c. */
void kkw_expand_seeds(const kkw_proof *proof);
void kkw_derive_tapes(const kkw_proof *proof);

/* Gives each hidden party a tape on which it broadcasts just what the signature says. */
void kkw_stand_in_for_hidden_parties(const kkw_proof *proof);

/* Replaces the aux party's gate bits by `aux`, unless it is hidden. */
void kkw_apply_aux(const kkw_proof *proof, selection repetitions);

/* Puts the aux party's tape on `circuit.tape`, and the sum of all tapes on `circuit.tape_sum`. */
void kkw_slice_tapes(const kkw_proof *proof, const slicer *lanes);

/* Step 2, in preprocess.c. Computes `aux`, and leaves the key's mask in `masked_keys`. */
void kkw_preprocess(const kkw_proof *proof, selection repetitions);

/* Step 3, in online.c. False unless every repetition ends in the public key's ciphertext. */
void kkw_mask_key(const kkw_proof *proof);
bool kkw_run_online(const kkw_proof *proof, selection repetitions);

/* Step 4, in commit.c. The second computes Ch for all repetitions, Cv for those whose online
 * phase was run, and the Merkle root. */
void kkw_commit_to_online_phase(const kkw_proof *proof, selection repetitions);
void kkw_commit_to_parties(const kkw_proof *proof);
void kkw_commit_to_repetitions(const kkw_proof *proof);

/* Step 5, in challenge.c. */
void kkw_hash_challenge(const kkw_proof *proof, uint8_t *digest);
void kkw_expand_challenge(kkw_proof *proof);

/* The signature, in encoding.c. kkw_decode_openings() expands the challenge, refuses all that no
 * honest signer writes, and must have accepted a signature before its commitments are read. */
size_t kkw_encode(const kkw_proof *proof, uint8_t *signature);
bool kkw_decode_openings(kkw_proof *proof, picnic_bytes signature);
void kkw_decode_hidden_commitments(const kkw_proof *proof, picnic_bytes signature);

#endif
