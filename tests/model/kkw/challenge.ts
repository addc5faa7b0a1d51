/** Step 5, and what its hash expands to. */

import { toVector } from '../bytes.ts';
import { bitsAt } from '../gf2.ts';
import { hash, plainHash } from '../hash.ts';
import type { PublicKey } from '../keys.ts';
import type { Parameters } from '../parameters.ts';
import { Tree } from './tree.ts';

export interface Challenge {
  /** The opened repetitions in ascending order, each with its hidden party. */
  readonly opened: { repetition: number; hiddenParty: number }[];
  readonly seedNodes: number[];
  readonly merkleNodes: number[];
}

export function hashChallenge(
  { set, ciphertext, plaintext }: PublicKey,
  message: Uint8Array,
  salt: Uint8Array,
  preprocessingDigests: Uint8Array[],
  merkleRoot: Uint8Array,
): Uint8Array {
  return plainHash(set, [
    ...preprocessingDigests,
    merkleRoot,
    salt,
    ciphertext,
    plaintext,
    message,
  ]);
}

export function expandChallenge(set: Parameters, challenge: Uint8Array): Challenge {
  let digest = challenge;
  const pass = (width: number): number[] => {
    const bits = toVector(digest, 8 * set.digestBytes);
    digest = hash(set, 1, [digest]);
    const length = Math.floor((8 * set.digestBytes) / width);
    return Array.from({ length }, (_, chunk) => Number(bitsAt(bits, chunk * width, width)));
  };

  const drawn = new Set<number>();
  while (drawn.size < set.openedRepetitions) {
    for (const value of pass(Math.ceil(Math.log2(set.repetitions)))) {
      if (value < set.repetitions && drawn.size < set.openedRepetitions) {
        drawn.add(value);
      }
    }
  }
  const parties: number[] = [];
  while (parties.length < set.openedRepetitions) {
    parties.push(...pass(4));
  }

  const tree = new Tree(set.repetitions);
  return {
    opened: [...drawn]
      .map((repetition, index) => ({ repetition, hiddenParty: parties[index] }))
      .sort((first, second) => first.repetition - second.repetition),
    seedNodes: tree.seedOpening([...drawn]),
    merkleNodes: tree.merkleOpening([...drawn]),
  };
}
