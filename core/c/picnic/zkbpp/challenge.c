/* Step 4: the hash of all commitments and the message picks the parties to open
 * (format.md, section 4). */
#include "base/secrets.h"
#include "picnic/zkbpp/steps.h"

static void absorb_blinded_views(shake *sponge, const zkbpp_proof *proof) {
  const picnic_set *set = proof->claim->set;
  for (size_t t = 0; t < set->repetitions; t++) {
    for (size_t party = 0; party < ZKBPP_PARTIES; party++) {
      shake_absorb(sponge, view_string(proof->blinded_views, t, party),
                   zkbpp_blinded_view_bytes(set, party));
    }
  }
}

/* h = H1(every y || every com || every G || C || p || salt || M) */
void zkbpp_absorb_commitments(shake *sponge, const shake_function *xof, const zkbpp_proof *proof) {
  const statement *claim = proof->claim;
  const size_t views = ZKBPP_PARTIES * claim->set->repetitions;
  shake_start(sponge, xof);
  shake_absorb_byte(sponge, H1);
  shake_absorb_strings(sponge, &proof->outputs, views);
  shake_absorb_strings(sponge, &proof->commitments, views);
  if (claim->set->proof == PROOF_UNRUH) {
    absorb_blinded_views(sponge, proof);
  }
  absorb_public_key(sponge, claim);
  shake_absorb(sponge, proof->salt, SALT_BYTES);
}

void zkbpp_derive_challenge(const statement *claim, shake *sponge, uint8_t *challenge) {
  const picnic_set *set = claim->set;
  uint8_t digest[MAX_DIGEST_BYTES];
  shake_absorb_message(sponge, claim->message);
  shake_finish(sponge, digest, set->digest_bytes);
  /* Every verifier computes this digest from the signature. */
  DECLASSIFY(digest, set->digest_bytes);

  size_t bit = 0;
  for (size_t t = 0; t < set->repetitions; bit += 2) {
    if (bit == 8 * set->digest_bytes) {
      rehash_challenge(claim, digest);
      bit = 0;
    }
    /* A 3 is overwritten by the next value. */
    challenge[t] = (uint8_t)(2 * get_bit(digest, bit) + get_bit(digest, bit + 1));
    t += challenge[t] < ZKBPP_PARTIES;
  }
}

bool zkbpp_gives_challenge(const statement *claim, shake *sponge, const uint8_t *challenge,
                           uint8_t *scratch) {
  zkbpp_derive_challenge(claim, sponge, scratch);
  return equal_bytes(scratch, challenge, claim->set->repetitions);
}
