/* The state of one ZKB++ signing or verification. */
#ifndef PICNIC_ZKBPP_PROOF_H
#define PICNIC_ZKBPP_PROOF_H

#include "picnic/statement.h"

enum {
  ZKBPP_PARTIES = 3,
  /* Its key share is not on its tape, but makes the three add up to the key. */
  LAST_PARTY = 2,
  /* Only parties e and e + 1 run the circuit, even in the signer. */
  ZKBPP_SHARES = 2,
};

/* Bit-sliced scratch for up to 256 repetitions. */
typedef struct {
  wire *key;
  wire *gates;
  wire *rows;
  wire *scratch;
  /* The view in each lane. */
  uint16_t *views[MAX_WIDTH];
} zkbpp_wires;

/* A view is one party in one repetition. The string arrays have a string for each view. */
typedef struct {
  const statement *claim;
  /* e for each repetition. While signing it is 0 until the challenge is known. */
  uint8_t *challenge;
  /* For each party, the repetitions in which we know its seed. */
  selection known[ZKBPP_PARTIES];
  uint16_t *known_items;

  string_array seeds;
  /* It directly follows the seeds. */
  uint8_t *salt;
  string_array key_shares;  /* x */
  string_array transcripts; /* the results of the AND gates */
  string_array outputs;     /* y */

  /* These three are used one after the other, and share their memory. The tapes are gone before
   * there are outputs, so they also share with those. */
  string_array tapes;
  zkbpp_wires wires;
  struct {
    string_array commitments;   /* com */
    string_array blinded_views; /* G, in the UR sets */
  };
} zkbpp_proof;

/* `party` may be up to 5, and is taken mod 3. */
ALWAYS_INLINE size_t view_index(size_t repetition, size_t party) {
  return ZKBPP_PARTIES * repetition + (party < ZKBPP_PARTIES ? party : party - ZKBPP_PARTIES);
}

ALWAYS_INLINE uint8_t *view_string(string_array strings, size_t repetition, size_t party) {
  return string_at(strings, view_index(repetition, party));
}

/* One party's strings, by repetition. */
ALWAYS_INLINE string_array of_party(string_array strings, size_t party) {
  return every_nth(strings, party, ZKBPP_PARTIES);
}

/* The length of a party's G: zero but in the UR sets. */
size_t zkbpp_blinded_view_bytes(const picnic_set *set, size_t party);

/* The seeds and the salt. */
size_t zkbpp_randomness_bytes(const picnic_set *set);

void zkbpp_lay_out(zkbpp_proof *proof, const picnic_set *set, proof_role role, arena *space);

void zkbpp_select_all_parties(zkbpp_proof *proof);
void zkbpp_select_opened_parties(zkbpp_proof *proof);

/* One party in some of the repetitions in which its seed is known. */
typedef struct {
  size_t party;
  selection repetitions;
  /* May be NULL. */
  passenger *rider;
} zkbpp_views;

/* Writes H_prefix(seed) to the start of each view's output, and returns those digests as an input
 * for the next hash. */
hash_field zkbpp_hash_seeds(const zkbpp_proof *proof, const zkbpp_views *views, hash_prefix prefix,
                            string_array outputs);

/* Sets party e + 2's share so that, in each repetition, the three add up to `value`. */
void zkbpp_complete_shares(const zkbpp_proof *proof, string_array shares, const uint8_t *value);

#endif
