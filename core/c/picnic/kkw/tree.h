/* The shape of a binary tree, and which of its nodes open it (format.md, section 5). All of this
 * is public.
 *
 * The root is node 0, and node i has the children 2i + 1 and 2i + 2. The leaves lie on one
 * level, from its left end, and only nodes with a leaf below them exist. */
#ifndef PICNIC_KKW_TREE_H
#define PICNIC_KKW_TREE_H

#include <stdbool.h>

#include "base/strings.h"

typedef struct {
  size_t depth;
  size_t first_leaf;
  /* One past the last leaf. */
  size_t end;
} tree_shape;

tree_shape tree_with_leaves(size_t leaves);

ALWAYS_INLINE size_t left_child(size_t node) {
  return 2 * node + 1;
}

ALWAYS_INLINE size_t parent_of(size_t node) {
  return (node - 1) / 2;
}

ALWAYS_INLINE size_t sibling_of(size_t node) {
  return node % 2 == 1 ? node + 1 : node - 1;
}

/* For a string at each node, with no gaps between them: left || right, by their parent. */
ALWAYS_INLINE string_array child_pairs(string_array nodes) {
  return (string_array){string_at(nodes, 1), 2 * nodes.stride, 2 * nodes.length};
}

/* True for the one inner node, if any, whose right child would lie past the last leaf. */
ALWAYS_INLINE bool ends_with_left_child(const tree_shape *tree, size_t node) {
  return left_child(node) + 1 == tree->end;
}

bool tree_has_node(const tree_shape *tree, size_t node);

/* Sets flags[node], for each node up to `end`, to whether it is or lies above one of the leaves. */
void tree_mark(const tree_shape *tree, uint8_t *flags, selection leaves);

/* Lists the nodes whose seeds reveal all leaves but the marked ones, which `hidden` has in
 * challenge order. Sets listed[node] for these and clears it for all others. */
selection tree_seed_opening(const tree_shape *tree, uint16_t *nodes, uint8_t *listed,
                            const uint8_t *marked, selection hidden);

/* Lists the nodes whose digests, with those of the marked leaves, give the root. */
selection tree_merkle_opening(const tree_shape *tree, uint16_t *nodes, const uint8_t *marked);

/* Lists the existing, flagged nodes of the level that starts at node `first`. */
selection tree_level(const tree_shape *tree, uint16_t *nodes, const uint8_t *flags, size_t first);

#endif
