#include "picnic/kkw/tree.h"

tree_shape tree_with_leaves(size_t leaves) {
  tree_shape tree = {0};
  for (; tree.first_leaf + 1 < leaves; tree.depth++) {
    tree.first_leaf = left_child(tree.first_leaf);
  }
  tree.end = tree.first_leaf + leaves;
  return tree;
}

bool tree_has_node(const tree_shape *tree, size_t node) {
  while (node < tree->first_leaf) {
    node = left_child(node);
  }
  return node < tree->end;
}

void tree_mark(const tree_shape *tree, uint8_t *flags, selection leaves) {
  memset(flags, 0, tree->end + 1);
  flags[0] = 1;
  for (size_t i = 0; i < leaves.count; i++) {
    for (size_t node = tree->first_leaf + leaves.items[i]; !flags[node]; node = parent_of(node)) {
      flags[node] = 1;
    }
  }
}

selection tree_seed_opening(const tree_shape *tree, uint16_t *nodes, uint8_t *listed,
                            const uint8_t *marked, selection hidden) {
  memset(listed, 0, tree->end + 1);
  size_t count = 0;
  for (size_t height = 0; height < tree->depth; height++) {
    for (size_t i = 0; i < hidden.count; i++) {
      const size_t ancestor = ((tree->first_leaf + hidden.items[i] + 1) >> height) - 1;
      const size_t sibling = sibling_of(ancestor);
      const size_t node = ends_with_left_child(tree, sibling) ? left_child(sibling) : sibling;
      if (tree_has_node(tree, sibling) && !marked[sibling] && !listed[node]) {
        listed[node] = 1;
        nodes[count++] = (uint16_t)node;
      }
    }
  }
  return (selection){nodes, count};
}

selection tree_merkle_opening(const tree_shape *tree, uint16_t *nodes, const uint8_t *marked) {
  size_t count = 0;
  for (size_t node = 0;; node++) {
    while (node < tree->first_leaf && marked[node]) {
      node = left_child(node);
    }
    if (tree_has_node(tree, node) && !marked[node]) {
      nodes[count++] = (uint16_t)node;
    }
    /* Depth first: climb to the next left child, and go on with its sibling. */
    for (; node % 2 == 0; node = parent_of(node)) {
      if (node == 0) {
        return (selection){nodes, count};
      }
    }
  }
}

selection tree_level(const tree_shape *tree, uint16_t *nodes, const uint8_t *flags, size_t first) {
  size_t count = 0;
  for (size_t node = first; node < left_child(first) && tree_has_node(tree, node); node++) {
    if (flags[node]) {
      nodes[count++] = (uint16_t)node;
    }
  }
  return (selection){nodes, count};
}
