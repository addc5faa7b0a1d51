import { parameterSets } from 'picnic-pq';
import { leftChild, rightChild, Tree } from '../model/kkw/tree.ts';
import { kkwSets, SALT_BYTES } from '../model/parameters.ts';

/** Entry k is the longest opening of this subtree with k of its leaves hidden. */
function longestOpenings(tree: Tree, node: number, mostHidden: number): number[] {
  if (!tree.exists(node)) {
    return [0];
  }
  if (node >= tree.firstLeaf) {
    return [1, 0];
  }
  const left = longestOpenings(tree, leftChild(node), mostHidden);
  const right = longestOpenings(tree, rightChild(node), mostHidden);
  const longest: number[] = [];
  for (const [hiddenLeft, nodesLeft] of left.entries()) {
    for (const [hiddenRight, nodesRight] of right.entries()) {
      const hidden = hiddenLeft + hiddenRight;
      longest[hidden] = Math.max(longest[hidden] ?? 0, nodesLeft + nodesRight);
    }
  }
  // With nothing hidden, the node itself opens all of its subtree.
  return longest.with(0, 1).slice(0, mostHidden + 1);
}

test.each(kkwSets)('maxSignature of $name is the maximum over all challenges', (set) => {
  const { seedBytes: Z, digestBytes: D, blockBytes: B, gateBytes: A, openedRepetitions: u } = set;
  const nodes = longestOpenings(new Tree(set.repetitions), 0, u)[u];
  const longest = D + SALT_BYTES + nodes * (Z + D) + u * (4 * Z + B + 2 * A + D);
  expect(parameterSets[set.name].lengths.maxSignature).toBe(longest);
});
