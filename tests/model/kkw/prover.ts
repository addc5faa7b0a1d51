/** Signing, in stages so that a test can play a signer who tampers with the runs between them. */

import { concat, xor } from '../bytes.ts';
import { plainHash } from '../hash.ts';
import { type PublicKey, type SecretKey, signerRandomness } from '../keys.ts';
import { type Parameters, SALT_BYTES } from '../parameters.ts';
import { expandChallenge, hashChallenge } from './challenge.ts';
import { completeMerkleTree, expandSeeds, type NodeValues, placeAt } from './hash-trees.ts';
import { AUX_PARTY, type Opening, PARTY_TREE, type Proof } from './proof.ts';
import { Repetition } from './repetition.ts';
import { Tree } from './tree.ts';

export interface Run {
  readonly repetition: Repetition;
  readonly aux: Uint8Array;
  readonly maskedKey: Uint8Array;
  /** msgs, for each party. */
  readonly broadcasts: Uint8Array[];
}

export interface Simulation {
  readonly salt: Uint8Array;
  readonly seeds: NodeValues;
  readonly runs: Run[];
}

export interface Committed extends Simulation {
  /** com, by repetition and party. */
  readonly commitments: Uint8Array[][];
  /** Ch */
  readonly preprocessing: Uint8Array[];
  readonly merkle: NodeValues;
}

/** Steps 1 to 3. */
export function simulate(
  key: SecretKey,
  message: Uint8Array,
  extraEntropy: Uint8Array,
): Simulation {
  const { set } = key;
  const randomness = signerRandomness(key, message, extraEntropy, SALT_BYTES + set.seedBytes);
  const salt = randomness.subarray(0, SALT_BYTES);
  const tree = new Tree(set.repetitions);
  const seeds = expandSeeds(set, tree, [randomness.subarray(SALT_BYTES)], salt, 0);

  const runs = Array.from({ length: set.repetitions }, (_, index): Run => {
    const repetition = new Repetition(key, salt, index, [seeds[tree.firstLeaf + index]]);
    const { keyMask, aux } = repetition.preprocess();
    const maskedKey = xor(keyMask, key.cipherKey);
    return { repetition, aux, maskedKey, ...repetition.runOnline(aux, maskedKey) };
  });
  return { salt, seeds, runs };
}

export function prove(key: PublicKey, message: Uint8Array, simulation: Simulation): Proof {
  return respond(key, message, commit(key.set, simulation));
}

/** Step 4. */
export function commit(set: Parameters, simulation: Simulation): Committed {
  const { salt, runs } = simulation;
  const tree = new Tree(set.repetitions);
  const commitments = runs.map(({ repetition, aux }) => repetition.commitToParties(aux));
  const leaves = placeAt(
    runs.map((_, index) => tree.firstLeaf + index),
    runs.map(({ maskedKey, broadcasts }) => plainHash(set, [maskedKey, ...broadcasts])),
  );
  const merkle = completeMerkleTree(set, tree, leaves, salt);
  const preprocessing = commitments.map((parties) => plainHash(set, parties));
  return { ...simulation, commitments, preprocessing, merkle };
}

/** Step 5, and the openings. */
export function respond(key: PublicKey, message: Uint8Array, committed: Committed): Proof {
  const { salt, seeds, runs, commitments, preprocessing, merkle } = committed;
  const challenge = hashChallenge(key, message, salt, preprocessing, merkle[0]);

  const { opened, seedNodes, merkleNodes } = expandChallenge(key.set, challenge);
  return {
    challenge,
    salt,
    seeds: seedNodes.map((node) => seeds[node]),
    merkleDigests: merkleNodes.map((node) => merkle[node]),
    openings: opened.map(({ repetition, hiddenParty }) =>
      open(runs[repetition], commitments[repetition], hiddenParty),
    ),
  };
}

function open(run: Run, commitments: Uint8Array[], hiddenParty: number): Opening {
  const seedNodes = PARTY_TREE.seedOpening([hiddenParty]);
  return {
    partySeeds: concat(...seedNodes.map((node) => run.repetition.seeds[node])),
    aux: hiddenParty === AUX_PARTY ? new Uint8Array() : run.aux,
    maskedKey: run.maskedKey,
    broadcasts: run.broadcasts[hiddenParty],
    commitment: commitments[hiddenParty],
  };
}
