/** Verification of a decoded proof. Lengths and padding are the business of encoding.ts. */

import { equal } from '../bytes.ts';
import { plainHash } from '../hash.ts';
import type { PublicKey } from '../keys.ts';
import { expandChallenge, hashChallenge } from './challenge.ts';
import { completeMerkleTree, expandSeeds, placeAt } from './hash-trees.ts';
import { PARTY_TREE, type Proof } from './proof.ts';
import { Repetition } from './repetition.ts';
import { Tree } from './tree.ts';

export function checkProof(key: PublicKey, message: Uint8Array, proof: Proof): boolean {
  const { set } = key;
  const { salt } = proof;
  const tree = new Tree(set.repetitions);
  const { opened, seedNodes, merkleNodes } = expandChallenge(set, proof.challenge);
  const seeds = expandSeeds(set, tree, placeAt(seedNodes, proof.seeds), salt, 0);
  const merkle = placeAt(merkleNodes, proof.merkleDigests);
  const preprocessing: Uint8Array[] = [];

  for (let index = 0; index < set.repetitions; index++) {
    const seed = seeds[tree.firstLeaf + index];
    if (seed !== undefined) {
      const repetition = new Repetition(key, salt, index, [seed]);
      preprocessing[index] = plainHash(
        set,
        repetition.commitToParties(repetition.preprocess().aux),
      );
    }
  }

  for (const [record, { repetition: index, hiddenParty }] of opened.entries()) {
    const { partySeeds, aux, maskedKey, broadcasts, commitment } = proof.openings[record];
    const nodes = PARTY_TREE.seedOpening([hiddenParty]);
    const values = nodes.map((_, i) =>
      partySeeds.subarray(i * set.seedBytes, (i + 1) * set.seedBytes),
    );
    const repetition = new Repetition(key, salt, index, placeAt(nodes, values));
    const online = repetition.runOnline(aux, maskedKey, broadcasts);
    if (!equal(online.lastState, key.ciphertext)) {
      return false;
    }
    preprocessing[index] = plainHash(set, repetition.commitToParties(aux, commitment));
    merkle[tree.firstLeaf + index] = plainHash(set, [maskedKey, ...online.broadcasts]);
  }

  const [root] = completeMerkleTree(set, tree, merkle, salt);
  return equal(proof.challenge, hashChallenge(key, message, salt, preprocessing, root));
}
