/* The verifier's own code absorbs the commitments, but into a sponge that saves each full block in
 * place of permuting it. So the hash's input is spelt out in one place only. */
#include "picnic/zkbpp/pending.h"

#include "picnic/zkbpp/steps.h"

/* Those of level 5. */
enum { MAX_REPETITIONS = 438 };

struct picnic_pending {
  /* Holds the input past the saved blocks. It comes first, so its state's address is the whole's.
   */
  shake sponge;
  /* Only its set and its hash function outlive the first step. */
  statement claim;
  size_t saved_bytes;
  uint8_t challenge[MAX_REPETITIONS];
  uint8_t blocks[];
};

NEVER_INLINE size_t picnic_pending_bytes(const picnic_set *set) {
  if (set->proof == PROOF_KKW) {
    return 0;
  }
  const size_t view_bytes =
      set->block_bytes + set->digest_bytes + zkbpp_blinded_view_bytes(set, LAST_PARTY);
  /* The prefix, the key and the salt are less than a block. */
  const size_t input_bytes = ZKBPP_PARTIES * set->repetitions * view_bytes + SHAKE128_RATE;
  return round_up(sizeof(picnic_pending) + input_bytes, PICNIC_ALIGNMENT);
}

static void save_block(uint64_t *state) {
  picnic_pending *const pending = (picnic_pending *)state;
  uint8_t *const block = (uint8_t *)state;
  const size_t rate = pending->sponge.function.rate;
  copy_bytes(pending->blocks + pending->saved_bytes, block, rate);
  pending->saved_bytes += rate;
  /* Clears it without memset, which is slow in WebAssembly. */
  xor_bytes(block, block, block, rate);
}

void zkbpp_save_pending(const zkbpp_proof *proof, picnic_pending *pending) {
  static const picnic_backend saver = {.keccak = save_block};
  const statement *claim = proof->claim;
  memcpy(&pending->claim, claim, sizeof *claim);
  pending->saved_bytes = 0;
  copy_bytes(pending->challenge, proof->challenge, claim->set->repetitions);
  zkbpp_absorb_commitments(&pending->sponge, &(shake_function){&saver, claim->xof.rate}, proof,
                           false);
  pending->sponge.function.backend = claim->backend;
}

void picnic_hash_pending(picnic_pending *first, size_t count) {
  const statement *claim = &first->claim;
  const size_t start = offsetof(picnic_pending, blocks);
  const string_array records = {(uint8_t *)first, picnic_pending_bytes(claim->set),
                                start + first->saved_bytes};
  claim->backend->start_sponges(claim->xof.rate, &records, count, start);
}

picnic_status picnic_finish_verify(picnic_pending *pending, const picnic_message *message) {
  pending->claim.message = message;
  const bool valid =
      zkbpp_gives_challenge(&pending->claim, &pending->sponge, pending->challenge, pending->blocks);
  return valid ? PICNIC_OK : PICNIC_INVALID_SIGNATURE;
}
