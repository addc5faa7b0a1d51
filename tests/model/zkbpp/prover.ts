/** Signing, in two halves so that a test can play a signer who tampers with the views between. */

import { xor } from '../bytes.ts';
import { type PublicKey, type SecretKey, signerRandomness } from '../keys.ts';
import { SALT_BYTES } from '../parameters.ts';
import { deriveChallenge } from './challenge.ts';
import { runCircuit } from './circuit.ts';
import { commit } from './commitment.ts';
import {
  ABSENT,
  type CommittedView,
  type Opening,
  PARTIES,
  type Proof,
  type View,
} from './proof.ts';
import { deriveTape } from './tape.ts';

export interface Simulation {
  readonly salt: Uint8Array;
  /** `views[t][j]` is party j's view in repetition t. */
  readonly views: View[][];
}

/** Steps 1 and 2: plays out the encryption among three parties, once for each repetition. */
export function simulate(
  key: SecretKey,
  message: Uint8Array,
  extraEntropy: Uint8Array,
): Simulation {
  const { repetitions, seedBytes } = key.set;
  const length = 3 * repetitions * seedBytes + SALT_BYTES;
  const randomness = signerRandomness(key, message, extraEntropy, length);
  const salt = randomness.subarray(-SALT_BYTES);

  const views = Array.from({ length: repetitions }, (_, repetition) => {
    const inputs = PARTIES.map((party) => {
      const start = (3 * repetition + party) * seedBytes;
      const seed = randomness.subarray(start, start + seedBytes);
      return { party, seed, ...deriveTape(key.set, seed, salt, repetition, party) };
    });
    inputs[2].keyShare = xor(key.cipherKey, xor(inputs[0].keyShare, inputs[1].keyShare));
    return runCircuit(key, inputs);
  });
  return { salt, views };
}

/** Steps 3 and 4: commits to every view, and opens those that the challenge asks for. */
export function prove(key: PublicKey, message: Uint8Array, { salt, views }: Simulation): Proof {
  const committed = views.map((parties) => parties.map((view) => commit(key.set, view)));
  const challenge = deriveChallenge(key, message, salt, committed);
  const openings = challenge.map((e, repetition) =>
    open(e, views[repetition], committed[repetition]),
  );
  return { challenge, salt, openings };
}

function open(e: number, views: View[], committed: CommittedView[]): Opening {
  const first = views[e];
  const second = views[(e + 1) % 3];
  const hidden = committed[(e + 2) % 3];
  return {
    commitment: hidden.commitment,
    unruhCommitment: hidden.unruhCommitment,
    transcript: second.transcript,
    firstSeed: first.seed,
    secondSeed: second.seed,
    keyShare: e === 0 ? ABSENT : views[2].keyShare,
  };
}
