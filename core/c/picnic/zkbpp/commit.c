/* Step 3: a commitment to each known view (format.md, section 4). */
#include "picnic/zkbpp/steps.h"

/* com = H0(H4(seed) || x || transcript || y) */
static void commit_to_views(const zkbpp_proof *proof, size_t party) {
  const string_array commitments = of_party(proof->commitments, party);
  const hash_field fields[] = {
      field_byte(H0),
      zkbpp_hash_seeds(proof, party, H4, commitments),
      field_each(of_party(proof->key_shares, party)),
      field_each(of_party(proof->transcripts, party)),
      field_each(of_party(proof->outputs, party)),
  };
  shake_batch(&proof->claim->xof, commitments, proof->known[party], fields, COUNT_OF(fields));
}

/* G = XOF(H5(seed) || x, for the last party only || transcript || u16(length), length) */
static void blind_views(const zkbpp_proof *proof, size_t party) {
  const size_t length = zkbpp_blinded_view_bytes(proof->claim->set, party);
  const string_array blinded = substrings(of_party(proof->blinded_views, party), 0, length);
  hash_field fields[4];
  size_t count = 0;
  fields[count++] = zkbpp_hash_seeds(proof, party, H5, blinded);
  if (party == LAST_PARTY) {
    fields[count++] = field_each(of_party(proof->key_shares, party));
  }
  fields[count++] = field_each(of_party(proof->transcripts, party));
  fields[count++] = field_u16(length);
  shake_batch(&proof->claim->xof, blinded, proof->known[party], fields, count);
}

void zkbpp_commit(const zkbpp_proof *proof) {
  for (size_t party = 0; party < ZKBPP_PARTIES; party++) {
    commit_to_views(proof, party);
    if (proof->claim->set->proof == PROOF_UNRUH) {
      blind_views(proof, party);
    }
  }
}
