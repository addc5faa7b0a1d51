/* Step 4: the hash of all commitments and the message picks the parties to open
 * (format.md, section 4). */
#include "base/secrets.h"
#include "picnic/zkbpp/steps.h"

/* Every y, then every com, then every G. The cursor counts views. */
static picnic_bytes next_piece(const void *source, size_t *cursor) {
  const zkbpp_proof *proof = source;
  const picnic_set *set = proof->claim->set;
  const size_t views = ZKBPP_PARTIES * set->repetitions;
  const size_t view = *cursor;
  if (view >= 2 * views) {
    const size_t blinded = view - 2 * views;
    ++*cursor;
    return (picnic_bytes){string_at(proof->blinded_views, blinded),
                          zkbpp_blinded_view_bytes(set, blinded % ZKBPP_PARTIES)};
  }
  const string_array *strings = view < views ? &proof->outputs : &proof->commitments;
  const size_t count = strings->stride == strings->length ? views : 1;
  *cursor += count;
  return (picnic_bytes){string_at(*strings, view < views ? view : view - views),
                        count * strings->length};
}

/* h = H1(every y || every com || every G || C || p || salt || M) */
void zkbpp_absorb_commitments(shake *sponge, const shake_function *xof, const zkbpp_proof *proof,
                              bool may_ride) {
  const statement *claim = proof->claim;
  shake_start(sponge, xof);
  shake_absorb_byte(sponge, H1);
  backlog input;
  backlog_start(&input, sponge, next_piece, proof);
  backlog_add(&input, ZKBPP_PARTIES * claim->set->repetitions * claim->set->block_bytes);
  zkbpp_commit(proof, &input, may_ride ? &input.rider : NULL);
  backlog_finish(&input);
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
