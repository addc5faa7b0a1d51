/** Seed trees and the Merkle tree (format.md, section 5, "Trees"). */

import { u16 } from '../bytes.ts';
import { hash } from '../hash.ts';
import type { Parameters } from '../parameters.ts';
import { leftChild, rightChild, type Tree } from './tree.ts';

/** The seeds or digests that are known, by node. */
export type NodeValues = Uint8Array[];

export function placeAt(nodes: number[], values: Uint8Array[]): NodeValues {
  const placed: NodeValues = [];
  for (const [index, node] of nodes.entries()) {
    placed[node] = values[index];
  }
  return placed;
}

export function expandSeeds(
  set: Parameters,
  tree: Tree,
  known: NodeValues,
  salt: Uint8Array,
  tag: number,
): NodeValues {
  const seeds = known.slice();
  for (const node of tree.innerNodes()) {
    if (seeds[node] !== undefined) {
      const children = hash(set, 1, [seeds[node], salt, u16(tag), u16(node)]);
      seeds[leftChild(node)] = children.subarray(0, set.seedBytes);
      seeds[rightChild(node)] = children.subarray(set.seedBytes);
    }
  }
  return seeds;
}

/** Computes every inner node whose children are known. */
export function completeMerkleTree(
  set: Parameters,
  tree: Tree,
  known: NodeValues,
  salt: Uint8Array,
): NodeValues {
  const digests = known.slice();
  for (const node of tree.innerNodes().reverse()) {
    if (digests[leftChild(node)] !== undefined) {
      const isPastTheEnd = rightChild(node) >= tree.firstLeaf + tree.leaves;
      const right = tree.exists(rightChild(node))
        ? digests[rightChild(node)]
        : new Uint8Array(isPastTheEnd ? 0 : set.digestBytes);
      digests[node] = hash(set, 3, [digests[leftChild(node)], right, salt, u16(node)]);
    }
  }
  return digests;
}
