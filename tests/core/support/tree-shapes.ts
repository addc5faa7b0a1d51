/** Finds picnic3 signatures that reach the irregular corners of the trees. */

import { sign } from 'picnic-pq';
import { fromText } from '../../model/bytes.ts';
import { type Challenge, expandChallenge } from '../../model/kkw/challenge.ts';
import { AUX_PARTY } from '../../model/kkw/proof.ts';
import { leftChild, rightChild, Tree } from '../../model/kkw/tree.ts';
import type { Parameters } from '../../model/parameters.ts';
import { fixedKeys } from './inputs.ts';

/**
 * Counters that are tried first. Node 2 of the L5 tree is in the openings of one signature in
 * 110,000, so that one was searched for beforehand.
 */
const KNOWN_RARE_COUNTERS = [87876];
const MOST_TRIES = 2000;

interface Shape {
  readonly label: string;
  isIn(challenge: Challenge): boolean;
}

function oneChildNodes(tree: Tree): number[] {
  return tree.innerNodes().filter((node) => !tree.exists(rightChild(node)));
}

function isAbove(node: number, descendant: number): boolean {
  return descendant > node ? isAbove(node, Math.floor((descendant - 1) / 2)) : descendant === node;
}

/**
 * A one-child node is either marked, or lies in or below an opening. Only one that has a sibling
 * can be in an opening itself.
 */
function shapesOf(set: Parameters): Shape[] {
  const tree = new Tree(set.repetitions);
  const shapes: Shape[] = [
    {
      label: 'a hidden last leaf',
      isIn: ({ opened }) => opened.some(({ repetition }) => repetition === set.repetitions - 1),
    },
    {
      label: 'hidden party 15',
      isIn: ({ opened }) => opened.some(({ hiddenParty }) => hiddenParty === AUX_PARTY),
    },
  ];
  for (const node of oneChildNodes(tree)) {
    const isMarked = ({ opened }: Challenge) =>
      opened.some(({ repetition }) => isAbove(node, tree.firstLeaf + repetition));
    shapes.push({ label: `node ${node} marked`, isIn: isMarked });
    if (node % 2 === 0) {
      const seedNode = node === 464 ? leftChild(node) : node;
      shapes.push({
        label: `node ${node} in both openings`,
        isIn: ({ seedNodes, merkleNodes }) =>
          seedNodes.includes(seedNode) && merkleNodes.includes(node),
      });
    }
  }
  return shapes;
}

/** For each shape, the first counter whose deterministic signature has it, as a message. */
export function messagesByShape(set: Parameters): Map<string, Uint8Array> {
  const { secretKey } = fixedKeys(set.name);
  const messages = new Map<string, Uint8Array>();
  let missing = shapesOf(set);
  for (const counter of [...KNOWN_RARE_COUNTERS, ...Array(MOST_TRIES).keys()]) {
    const message = fromText(String(counter));
    const signature = sign(message, secretKey, { extraEntropy: false });
    const challenge = expandChallenge(set, signature.subarray(0, set.digestBytes));
    for (const { label } of missing.filter((shape) => shape.isIn(challenge))) {
      messages.set(label, message);
    }
    missing = missing.filter(({ label }) => !messages.has(label));
    if (missing.length === 0) {
      return messages;
    }
  }
  throw new Error(`No signature has ${missing.map(({ label }) => label).join(' or ')}`);
}
