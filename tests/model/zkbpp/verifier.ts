/** Verification of a decoded proof. Lengths and padding are the business of encoding.ts. */

import { xor } from '../bytes.ts';
import type { PublicKey } from '../keys.ts';
import { deriveChallenge } from './challenge.ts';
import { type PartyInput, runCircuit } from './circuit.ts';
import { commit } from './commitment.ts';
import type { CommittedView, Proof } from './proof.ts';
import { deriveTape } from './tape.ts';

export function checkProof(key: PublicKey, message: Uint8Array, proof: Proof): boolean {
  const committed = proof.openings.map((_, repetition) => replay(key, proof, repetition));
  const expected = deriveChallenge(key, message, proof.salt, committed);
  return expected.every((e, repetition) => e === proof.challenge[repetition]);
}

/** What the signer must have hashed for parties 0, 1 and 2 of this repetition. */
function replay(key: PublicKey, proof: Proof, repetition: number): CommittedView[] {
  const e = proof.challenge[repetition];
  const opening = proof.openings[repetition];

  const inputOf = (party: number, seed: Uint8Array): PartyInput => {
    const { keyShare, gateBits } = deriveTape(key.set, seed, proof.salt, repetition, party);
    return { party, seed, gateBits, keyShare: party === 2 ? opening.keyShare : keyShare };
  };
  const [first, second] = runCircuit(key, [
    inputOf(e, opening.firstSeed),
    { ...inputOf((e + 1) % 3, opening.secondSeed), transcript: opening.transcript },
  ]);

  const committed: CommittedView[] = [];
  committed[first.party] = commit(key.set, first);
  committed[second.party] = commit(key.set, second);
  committed[(e + 2) % 3] = {
    outputShare: xor(key.ciphertext, xor(first.outputShare, second.outputShare)),
    commitment: opening.commitment,
    unruhCommitment: opening.unruhCommitment,
  };
  return committed;
}
