/* Step 4: commitments to the parties and to the repetitions, and the Merkle tree over those
 * (format.md, section 5). */
#include "picnic/kkw/steps.h"

/* com = H(seed || aux, for the aux party only || salt || u16(t) || u16(party)) */
void kkw_commit_to_parties(const kkw_proof *proof) {
  for (size_t party = 0; party < KKW_PARTIES; party++) {
    const size_t leaf = FIRST_PARTY_LEAF + party;
    hash_field fields[5];
    size_t count = 0;
    fields[count++] = field_each(kkw_party_tree_seeds(proof, leaf));
    if (party == AUX_PARTY) {
      fields[count++] = field_each(proof->aux);
    }
    fields[count++] = field_shared(proof->salt, SALT_BYTES);
    fields[count++] = field_index();
    fields[count++] = field_u16(party);
    shake_batch(&proof->claim->xof, proof->commitments[party], kkw_select_known(proof, leaf),
                fields, count);
  }
}

/* Ch = H(com[0] || ... || com[15]) */
static void commit_to_preprocessing(const kkw_proof *proof) {
  hash_field fields[KKW_PARTIES];
  for (size_t party = 0; party < KKW_PARTIES; party++) {
    fields[party] = field_each(proof->commitments[party]);
  }
  const selection all = {proof->repetition_items, proof->claim->set->repetitions};
  shake_batch(&proof->claim->xof, proof->preprocessing_digests, all, fields, COUNT_OF(fields));
}

/* Cv = H(maskedKey || msgs[0] || ... || msgs[15]) */
void kkw_commit_to_online_phase(const kkw_proof *proof, selection repetitions) {
  hash_field fields[1 + KKW_PARTIES];
  fields[0] = field_each(proof->masked_keys);
  for (size_t party = 0; party < KKW_PARTIES; party++) {
    fields[1 + party] = field_each(broadcasts_of(proof, party));
  }
  const string_array leaves = every_nth(proof->merkle_digests, proof->tree.first_leaf, 1);
  shake_batch(&proof->claim->xof, leaves, repetitions, fields, COUNT_OF(fields));
}

/* digest = H3(children || salt || u16(node)) */
static void hash_children(const kkw_proof *proof, selection nodes, size_t children) {
  const string_array digests = proof->merkle_digests;
  const hash_field fields[] = {
      field_byte(H3),
      field_each(substrings(child_pairs(digests), 0, children * digests.length)),
      field_shared(proof->salt, SALT_BYTES),
      field_index(),
  };
  shake_batch(&proof->claim->xof, digests, nodes, fields, COUNT_OF(fields));
}

static void hash_merkle_level(const kkw_proof *proof, size_t first) {
  const tree_shape *tree = &proof->tree;
  selection nodes = tree_level(tree, proof->scratch_items, proof->digest_computed, first);
  /* Only a level's last node can lack a right child. That child counts as zeros, except just
   * past the last leaf, where it is left out. */
  const size_t last = nodes.items[nodes.count - 1];
  if (ends_with_left_child(tree, last)) {
    nodes.count--;
    hash_children(proof, (selection){nodes.items + nodes.count, 1}, 1);
  } else if (!tree_has_node(tree, left_child(last) + 1)) {
    memset(string_at(proof->merkle_digests, left_child(last) + 1), 0, proof->merkle_digests.length);
  }
  hash_children(proof, nodes, 2);
}

void kkw_commit_to_repetitions(const kkw_proof *proof) {
  commit_to_preprocessing(proof);
  for (size_t below = proof->tree.first_leaf; below > 0; below = parent_of(below)) {
    hash_merkle_level(proof, parent_of(below));
  }
}
