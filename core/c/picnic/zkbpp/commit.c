/* Step 3: a commitment to each known view (format.md, section 4). */
#include "picnic/zkbpp/steps.h"

/* com = H0(H4(seed) || x || transcript || y) */
static void commit_to_views(const zkbpp_proof *proof, const zkbpp_views *views) {
  const size_t party = views->party;
  const string_array commitments = of_party(proof->commitments, party);
  const hash_field fields[] = {
      field_byte(H0),
      zkbpp_hash_seeds(proof, views, H4, commitments),
      field_each(of_party(proof->key_shares, party)),
      field_each(of_party(proof->transcripts, party)),
      field_each(of_party(proof->outputs, party)),
  };
  shake_batch_with(views->rider, &proof->claim->xof, commitments, views->repetitions, fields,
                   COUNT_OF(fields));
}

/* G = XOF(H5(seed) || x, for the last party only || transcript || u16(length), length) */
static void blind_views(const zkbpp_proof *proof, const zkbpp_views *views) {
  const size_t party = views->party;
  const size_t length = zkbpp_blinded_view_bytes(proof->claim->set, party);
  const string_array blinded = substrings(of_party(proof->blinded_views, party), 0, length);
  hash_field fields[4];
  size_t count = 0;
  fields[count++] = zkbpp_hash_seeds(proof, views, H5, blinded);
  if (party == LAST_PARTY) {
    fields[count++] = field_each(of_party(proof->key_shares, party));
  }
  fields[count++] = field_each(of_party(proof->transcripts, party));
  fields[count++] = field_u16(length);
  shake_batch_with(views->rider, &proof->claim->xof, blinded, views->repetitions, fields, count);
}

typedef void view_hash(const zkbpp_proof *proof, const zkbpp_views *views);

/* The challenge hash rides along, and can take a stretch's results during the next. The stretches
 * shrink, so that little is left at the end. They end at these sixteenths of the repetitions. */
#if FAVOURS_SIZE
static const uint8_t stretch_ends[] = {16};
#else
static const uint8_t stretch_ends[] = {10, 14, 16};
#endif

static void hash_views(const zkbpp_proof *proof, view_hash *hash, size_t bytes_per_repetition,
                       backlog *challenge_input, passenger *rider) {
  size_t items_done[ZKBPP_PARTIES] = {0};
  size_t start = 0;
  for (size_t stretch = 0; stretch < COUNT_OF(stretch_ends); stretch++) {
    const size_t end = proof->claim->set->repetitions * stretch_ends[stretch] / 16;
    for (size_t party = 0; party < ZKBPP_PARTIES; party++) {
      const selection known = proof->known[party];
      const size_t first = items_done[party];
      size_t last = FAVOURS_SIZE ? known.count : first;
      while (last < known.count && known.items[last] < end) {
        last++;
      }
      items_done[party] = last;
      hash(proof, &(zkbpp_views){party, {known.items + first, last - first}, rider});
    }
    backlog_add(challenge_input, (end - start) * bytes_per_repetition);
    start = end;
  }
}

void zkbpp_commit(const zkbpp_proof *proof, backlog *challenge_input, passenger *rider) {
  const picnic_set *set = proof->claim->set;
  hash_views(proof, commit_to_views, ZKBPP_PARTIES * set->digest_bytes, challenge_input, rider);
  if (set->proof == PROOF_UNRUH) {
    const size_t bytes =
        2 * zkbpp_blinded_view_bytes(set, 0) + zkbpp_blinded_view_bytes(set, LAST_PARTY);
    hash_views(proof, blind_views, bytes, challenge_input, rider);
  }
}
