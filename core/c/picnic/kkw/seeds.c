/* Seed trees: one over the repetitions, and below each of its leaves one over the parties
 * (format.md, section 5). */
#include "picnic/kkw/steps.h"

/* left || right = H1(seed || salt || u16(tag) || u16(node)) */
static void derive_children(const kkw_proof *proof, string_array children, string_array seeds,
                            selection batch, hash_field tag, hash_field node) {
  const hash_field fields[] = {
      field_byte(H1), field_each(seeds), field_shared(proof->salt, SALT_BYTES), tag, node,
  };
  shake_batch(&proof->claim->xof, children, batch, fields, COUNT_OF(fields));
}

/* The nodes of one level share a batch. */
static void expand_repetition_tree(const kkw_proof *proof) {
  const string_array children = child_pairs(proof->seeds);
  for (size_t first = 0; first < proof->tree.first_leaf; first = left_child(first)) {
    const selection known =
        tree_level(&proof->tree, proof->scratch_items, proof->seed_known, first);
    derive_children(proof, children, proof->seeds, known, field_u16(0), field_index());
    for (size_t i = 0; i < known.count; i++) {
      proof->seed_known[left_child(known.items[i])] = 1;
      proof->seed_known[left_child(known.items[i]) + 1] = 1;
    }
  }
}

/* The same node of every repetition's tree shares a batch. */
static void expand_party_trees(const kkw_proof *proof) {
  for (size_t node = 0; node < FIRST_PARTY_LEAF; node++) {
    derive_children(proof, proof->child_seeds[node], kkw_party_tree_seeds(proof, node),
                    kkw_select_known(proof, node), field_index(), field_u16(node));
  }
}

void kkw_expand_seeds(const kkw_proof *proof) {
  expand_repetition_tree(proof);
  expand_party_trees(proof);
}
