/* Step 5: the hash of all commitments and the message picks the repetitions to open, and a party to
 * hide in each (format.md, section 5). */
#include "base/secrets.h"
#include "picnic/kkw/steps.h"

/* h = H(every Ch || Merkle root || salt || C || p || M) */
void kkw_hash_challenge(const kkw_proof *proof, uint8_t *digest) {
  const statement *claim = proof->claim;
  shake sponge;
  shake_start(&sponge, &claim->xof);
  shake_absorb_strings(&sponge, &proof->preprocessing_digests, claim->set->repetitions);
  shake_absorb_strings(&sponge, &proof->merkle_digests, 1);
  shake_absorb(&sponge, proof->salt, SALT_BYTES);
  absorb_public_key(&sponge, claim);
  shake_absorb_message(&sponge, claim->message);
  shake_finish(&sponge, digest, claim->set->digest_bytes);
  /* It is the first field of the signature. */
  DECLASSIFY(digest, claim->set->digest_bytes);
}

typedef struct {
  const statement *claim;
  uint8_t digest[MAX_DIGEST_BYTES];
  size_t next_bit;
} chunk_reader;

static void start_next_pass(chunk_reader *reader) {
  rehash_challenge(reader->claim, reader->digest);
  reader->next_bit = 0;
}

/* The lowest bit comes first. A chunk never spans two digests. */
static size_t read_chunk(chunk_reader *reader, size_t width) {
  if (reader->next_bit + width > 8 * reader->claim->set->digest_bytes) {
    start_next_pass(reader);
  }
  size_t value = 0;
  for (size_t bit = 0; bit < width; bit++) {
    value |= (size_t)get_bit(reader->digest, reader->next_bit++) << bit;
  }
  return value;
}

/* Returns the opened repetitions in the order drawn. */
static selection draw_hidden_parties(const kkw_proof *proof) {
  const picnic_set *set = proof->claim->set;
  chunk_reader reader = {.claim = proof->claim};
  copy_bytes(reader.digest, proof->challenge, set->digest_bytes);
  memset(proof->hidden_party, NO_PARTY, set->repetitions);

  uint16_t *const opened = proof->scratch_items;
  for (size_t count = 0; count < set->opened_repetitions;) {
    const size_t t = read_chunk(&reader, proof->tree.depth);
    if (t < set->repetitions && proof->hidden_party[t] == NO_PARTY) {
      proof->hidden_party[t] = 0;
      opened[count++] = (uint16_t)t;
    }
  }
  start_next_pass(&reader);
  for (size_t i = 0; i < set->opened_repetitions; i++) {
    proof->hidden_party[opened[i]] = (uint8_t)read_chunk(&reader, PARTY_TREE_DEPTH);
  }
  return (selection){opened, set->opened_repetitions};
}

static void sort_repetitions(kkw_proof *proof) {
  const picnic_set *set = proof->claim->set;
  uint16_t *opened = proof->repetition_items;
  uint16_t *unopened = opened + set->opened_repetitions;
  proof->opened = (selection){opened, set->opened_repetitions};
  proof->unopened = (selection){unopened, set->repetitions - set->opened_repetitions};
  for (size_t t = 0; t < set->repetitions; t++) {
    if (proof->hidden_party[t] == NO_PARTY) {
      *unopened++ = (uint16_t)t;
    } else {
      *opened++ = (uint16_t)t;
    }
  }
}

void kkw_expand_challenge(kkw_proof *proof) {
  const selection drawn = draw_hidden_parties(proof);
  sort_repetitions(proof);
  /* The verifier computes the digests above the opened repetitions, and gets no seed there. */
  uint8_t *const marked = proof->digest_computed;
  tree_mark(&proof->tree, marked, drawn);
  proof->seed_opening =
      tree_seed_opening(&proof->tree, proof->opening_items, proof->seed_known, marked, drawn);
  proof->merkle_opening =
      tree_merkle_opening(&proof->tree, proof->opening_items + proof->seed_opening.count, marked);
}
