/* The state of one picnic3 signing or verification. */
#ifndef PICNIC_KKW_PROOF_H
#define PICNIC_KKW_PROOF_H

#include "lowmc/slicing.h"
#include "picnic/kkw/tree.h"
#include "picnic/statement.h"

enum {
  KKW_PARTIES = 16,
  /* Its gate bits are replaced by `aux`, so that the parties' shares fit together. */
  AUX_PARTY = 15,
  /* In place of a hidden party, where the repetition is not opened. */
  NO_PARTY = KKW_PARTIES,
  /* Each repetition has a seed tree with a leaf for each party. */
  FIRST_PARTY_LEAF = KKW_PARTIES - 1,
  PARTY_TREE_DEPTH = 4,
};

/* Scratch for the two bit-sliced steps. The wires hold up to 256 repetitions. */
typedef struct {
  /* The sum of all tapes but the aux party's. */
  string_array partial_sums;
  wire *tape_sum;
  wire *tape;
  wire *key;
  wire *rows;
  wire *sbox_outputs;
  wire *gates;
  wire *scratch;
} kkw_circuit;

/* Unless it says otherwise, a string array has a string for each repetition. */
typedef struct {
  const statement *claim;
  uint8_t challenge[MAX_DIGEST_BYTES]; /* h */
  uint8_t *salt;

  /* What the challenge expands to. */
  uint8_t *hidden_party;
  selection opened;
  selection unopened;
  selection seed_opening;
  selection merkle_opening;
  /* Room for the lists above, and for passing ones. */
  uint16_t *repetition_items;
  uint16_t *opening_items;
  uint16_t *scratch_items;

  /* The two trees over the repetitions. These arrays have an entry for each node. */
  tree_shape tree;
  string_array seeds; /* Directly after the salt. */
  uint8_t *seed_known;
  string_array merkle_digests; /* The leaves are Cv. */
  uint8_t *digest_computed;

  /* For each inner node of a party tree, its children's seeds. */
  string_array child_seeds[FIRST_PARTY_LEAF];
  /* The online phase overwrites the start of each with the party's broadcasts. */
  string_array tapes[KKW_PARTIES];
  string_array aux;
  string_array masked_keys;
  string_array preprocessing_digests; /* Ch */

  /* These two are used one after the other, and share their memory. The verifier's commitments
   * overwrite the tapes instead, and its circuit overwrites the seeds above the parties' own. */
  kkw_circuit circuit;
  string_array commitments[KKW_PARTIES]; /* com */
} kkw_proof;

/* Where a round's mask shares and gate bits start on a tape. Rounds count from 0. */
ALWAYS_INLINE size_t tape_masks(const picnic_set *set, size_t round) {
  return 2 * round * set->cipher.block_bits;
}

ALWAYS_INLINE size_t tape_gates(const picnic_set *set, size_t round) {
  return tape_masks(set, round) + set->cipher.block_bits;
}

ALWAYS_INLINE string_array broadcasts_of(const kkw_proof *proof, size_t party) {
  return substrings(proof->tapes[party], 0, proof->claim->set->gate_bytes);
}

/* The seeds at one node of every repetition's party tree. */
string_array kkw_party_tree_seeds(const kkw_proof *proof, size_t node);

void kkw_lay_out(kkw_proof *proof, const picnic_set *set, proof_role role, arena *space);

/* The signer's start: it knows the root seed, hides nothing, and computes every digest. */
selection kkw_select_all(const kkw_proof *proof);

/* The repetitions whose party tree has a known seed at this node. Valid until the next list. */
selection kkw_select_known(const kkw_proof *proof, size_t node);

#endif
