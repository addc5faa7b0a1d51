/* Step 1: each party's seed gives its random tape, and the tapes give the key shares
 * (format.md, section 4). */
#include "picnic/zkbpp/steps.h"

void zkbpp_derive_tapes(const zkbpp_proof *proof) {
  const picnic_set *set = proof->claim->set;
  for (size_t party = 0; party < ZKBPP_PARTIES; party++) {
    /* The last party's tape has no key share. It starts later, so that all gate bits line up. */
    const size_t start = party == LAST_PARTY ? set->block_bytes : 0;
    const size_t length = set->block_bytes + set->gate_bytes - start;
    const string_array tapes = substrings(of_party(proof->tapes, party), start, length);
    const hash_field fields[] = {
        zkbpp_hash_seeds(proof, &(zkbpp_views){party, proof->known[party], NULL}, H2, tapes),
        field_shared(proof->salt, SALT_BYTES),
        field_index(),
        field_u16(party),
        field_u16(length),
    };
    shake_batch(&proof->claim->xof, tapes, proof->known[party], fields, COUNT_OF(fields));
  }
}

static void take_key_shares_from_tapes(const zkbpp_proof *proof) {
  const picnic_set *set = proof->claim->set;
  for (size_t party = 0; party < LAST_PARTY; party++) {
    const selection known = proof->known[party];
    for (size_t i = 0; i < known.count; i++) {
      uint8_t *const share = view_string(proof->key_shares, known.items[i], party);
      copy_bytes(share, view_string(proof->tapes, known.items[i], party), set->block_bytes);
      clear_padding(share, set->cipher.block_bits);
    }
  }
}

static void start_transcript(const zkbpp_proof *proof, size_t t, size_t party) {
  const picnic_set *set = proof->claim->set;
  const string_array gate_bits = substrings(proof->tapes, set->block_bytes, set->gate_bytes);
  xor_bytes(view_string(proof->transcripts, t, party), view_string(gate_bits, t, party),
            view_string(gate_bits, t, party + 1), set->gate_bytes);
}

void zkbpp_share_key(const zkbpp_proof *proof) {
  take_key_shares_from_tapes(proof);
  zkbpp_complete_shares(proof, proof->key_shares, proof->claim->key.secret);
  for (size_t t = 0; t < proof->claim->set->repetitions; t++) {
    start_transcript(proof, t, 0);
    start_transcript(proof, t, 1);
  }
}

void zkbpp_recover_key_shares(const zkbpp_proof *proof) {
  take_key_shares_from_tapes(proof);
  for (size_t t = 0; t < proof->claim->set->repetitions; t++) {
    start_transcript(proof, t, proof->challenge[t]);
  }
}
