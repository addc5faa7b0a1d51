#include "picnic/kkw/proof.h"

string_array kkw_party_tree_seeds(const kkw_proof *proof, size_t node) {
  if (node == 0) {
    return every_nth(proof->seeds, proof->tree.first_leaf, 1);
  }
  const size_t seed_bytes = proof->seeds.length;
  return substrings(proof->child_seeds[parent_of(node)], (node - 1) % 2 * seed_bytes, seed_bytes);
}

static void lay_out_trees(kkw_proof *proof, const picnic_set *set, arena *space) {
  proof->tree = tree_with_leaves(set->repetitions);
  /* Children are read and written in pairs, even where the last leaf has no sibling. */
  const size_t nodes = proof->tree.end + 1;
  proof->salt = arena_take(space, SALT_BYTES + nodes * set->seed_bytes);
  proof->seeds = (string_array){proof->salt ? proof->salt + SALT_BYTES : NULL, set->seed_bytes,
                                set->seed_bytes};
  proof->seed_known = arena_take(space, nodes);
  proof->merkle_digests = arena_take_strings(space, nodes, set->digest_bytes);
  proof->digest_computed = arena_take(space, nodes);
}

static void lay_out_circuit(kkw_circuit *circuit, const picnic_set *set, arena *space) {
  const size_t n = set->cipher.block_bits;
  const size_t tape_bytes = 2 * set->gate_bytes;
  circuit->partial_sums = arena_take_strings(space, set->repetitions, tape_bytes);
  circuit->tape_sum = arena_take_wires(space, 8 * tape_bytes, 1);
  circuit->tape = arena_take_wires(space, 8 * tape_bytes, 1);
  circuit->key = arena_take_wires(space, n, 1);
  circuit->rows = arena_take_wires(space, lowmc_gates(&set->cipher) + round_up(n, WORD_BITS), 1);
  circuit->sbox_outputs = arena_take_wires(space, n, 1);
  circuit->gates = arena_take_wires(space, lowmc_gates(&set->cipher), 1);
  circuit->scratch = arena_take_wires(space, PRODUCT_SCRATCH_WIRES, 1);
}

static NEVER_INLINE void take_arrays(string_array *arrays, size_t array_count, size_t count,
                                     size_t length, arena *space) {
  for (size_t i = 0; i < array_count; i++) {
    arrays[i] = arena_take_strings(space, count, length);
  }
}

void kkw_lay_out(kkw_proof *proof, const picnic_set *set, proof_role role, arena *space) {
  const size_t count = set->repetitions;
  proof->hidden_party = arena_take(space, count);
  proof->repetition_items = arena_take(space, count * sizeof(uint16_t));
  proof->opening_items = arena_take(space, 2 * count * sizeof(uint16_t));
  proof->scratch_items = arena_take(space, count * sizeof(uint16_t));
  lay_out_trees(proof, set, space);
  proof->aux = arena_take_strings(space, count, set->gate_bytes);
  proof->masked_keys = arena_take_strings(space, count, set->block_bytes);
  proof->preprocessing_digests = arena_take_strings(space, count, set->digest_bytes);
  const size_t upper_nodes = parent_of(FIRST_PARTY_LEAF);
  take_arrays(proof->child_seeds + upper_nodes, FIRST_PARTY_LEAF - upper_nodes, count,
              2 * set->seed_bytes, space);
  const size_t at_tapes = space->used;
  take_arrays(proof->tapes, KKW_PARTIES, count, 2 * set->gate_bytes, space);
  const size_t at_upper_seeds = space->used;
  take_arrays(proof->child_seeds, upper_nodes, count, 2 * set->seed_bytes, space);

  /* Only the signer reads the tapes and the upper seeds again, to encode them. */
  const size_t at_end = space->used;
  space->used = role == SIGNER ? at_end : at_upper_seeds;
  lay_out_circuit(&proof->circuit, set, space);
  space->used = role == SIGNER ? at_end : at_tapes;
  take_arrays(proof->commitments, KKW_PARTIES, count, set->digest_bytes, space);
}

selection kkw_select_all(const kkw_proof *proof) {
  const size_t count = proof->claim->set->repetitions;
  for (size_t t = 0; t < count; t++) {
    proof->repetition_items[t] = (uint16_t)t;
    proof->hidden_party[t] = NO_PARTY;
  }
  const selection all = {proof->repetition_items, count};
  memset(proof->seed_known, 0, proof->tree.end + 1);
  proof->seed_known[0] = 1;
  tree_mark(&proof->tree, proof->digest_computed, all);
  return all;
}

selection kkw_select_known(const kkw_proof *proof, size_t node) {
  /* The parties below the node: its seed is known unless one of them is hidden. */
  size_t first_leaf = node;
  size_t parties = 1;
  for (; first_leaf < FIRST_PARTY_LEAF; parties *= 2) {
    first_leaf = left_child(first_leaf);
  }
  const size_t first_party = first_leaf - FIRST_PARTY_LEAF;

  const size_t repetitions = proof->claim->set->repetitions;
  const uint8_t *const hidden_party = proof->hidden_party;
  uint16_t *const items = proof->scratch_items;
  size_t count = 0;
  for (size_t t = 0; t < repetitions; t++) {
    items[count] = (uint16_t)t;
    count += hidden_party[t] - first_party >= parties;
  }
  return (selection){items, count};
}
