/** A proof as a signature's bytes, and its strict decoding (format.md, sections 4 and 6). */

import { bitAt, bytesFor, concat, toBytes } from '../bytes.ts';
import { Layout } from '../layout.ts';
import { type Parameters, SALT_BYTES } from '../parameters.ts';
import { unruhCommitmentBytes } from './commitment.ts';
import { ABSENT, type Opening, type Proof } from './proof.ts';

const RECORD_ORDER = [
  'commitment',
  'unruhCommitment',
  'transcript',
  'firstSeed',
  'secondSeed',
  'keyShare',
] as const;

export function encodeProof(set: Parameters, { challenge, salt, openings }: Proof): Uint8Array {
  const records = openings.flatMap((opening) => RECORD_ORDER.map((name) => opening[name]));
  return concat(encodeChallenge(set, challenge), salt, ...records);
}

/** Undefined for a wrong length, a challenge value 3, or a padding bit that is set. */
export function decodeProof(set: Parameters, signature: Uint8Array): Proof | undefined {
  const challenge = decodeChallenge(set, signature);
  if (challenge === undefined) {
    return undefined;
  }

  const layout = layoutOf(set, challenge);
  if (!layout.fits(signature)) {
    return undefined;
  }

  const openings = challenge.map((_, repetition): Opening => {
    const values = layout.record(signature, repetition);
    const { commitment, unruhCommitment = ABSENT, transcript } = values;
    const { firstSeed, secondSeed, keyShare = ABSENT } = values;
    return { commitment, unruhCommitment, transcript, firstSeed, secondSeed, keyShare };
  });
  return { challenge, salt: layout.values(signature, 'salt')[0], openings };
}

/** The fields that a signature with this challenge has, in order. */
export function layoutOf(set: Parameters, challenge: number[]): Layout {
  const layout = new Layout();
  layout.append('challenge', 2 * set.repetitions);
  layout.append('salt', 8 * SALT_BYTES);
  for (const [repetition, e] of challenge.entries()) {
    const bits = recordBits(set, e);
    for (const name of RECORD_ORDER) {
      layout.append(name, bits[name], repetition);
    }
  }
  return layout;
}

function recordBits(set: Parameters, e: number): Record<keyof Opening, number> {
  return {
    commitment: 8 * set.digestBytes,
    unruhCommitment: 8 * unruhCommitmentBytes(set, (e + 2) % 3),
    transcript: set.gates,
    firstSeed: 8 * set.seedBytes,
    secondSeed: 8 * set.seedBytes,
    keyShare: e === 0 ? 0 : set.blockBits,
  };
}

/** A value's low bit comes first here, although its high bit came first in the hash. */
function encodeChallenge(set: Parameters, challenge: number[]): Uint8Array {
  const bits = challenge.reduceRight((later, e) => (later << 2n) | BigInt(e), 0n);
  return toBytes(bits, 2 * set.repetitions);
}

function decodeChallenge(set: Parameters, signature: Uint8Array): number[] | undefined {
  if (signature.length < bytesFor(2 * set.repetitions)) {
    return undefined;
  }
  const challenge = Array.from(
    { length: set.repetitions },
    (_, repetition) => bitAt(signature, 2 * repetition) + 2 * bitAt(signature, 2 * repetition + 1),
  );
  return challenge.includes(3) ? undefined : challenge;
}
