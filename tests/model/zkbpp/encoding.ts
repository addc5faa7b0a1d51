/** A proof as a signature's bytes, and its strict decoding (specification, sections 4 and 6). */

import { bitAt, bytesFor, concat, hasPadding, toBytes } from '../bytes.ts';
import { type Parameters, SALT_BYTES } from '../parameters.ts';
import { unruhCommitmentBytes } from './commitment.ts';
import { ABSENT, type Opening, type Proof } from './proof.ts';

export interface Field {
  readonly name: string;
  /** Undefined for the fields that come before the records. */
  readonly repetition: number | undefined;
  /** In bytes from the start of the signature. */
  readonly offset: number;
  /** Without the padding that fills the last byte. */
  readonly bits: number;
}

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

  const fields = layoutOf(set, challenge);
  if (signature.length !== endOf(fields[fields.length - 1])) {
    return undefined;
  }

  const read = (field: Field) => signature.subarray(field.offset, endOf(field));
  if (fields.some((field) => hasPadding(read(field), field.bits))) {
    return undefined;
  }

  const [, saltField] = fields;
  const openings = challenge.map((_, repetition): Opening => {
    const record = fields.filter((field) => field.repetition === repetition);
    const values = Object.fromEntries(record.map((field) => [field.name, read(field)]));
    const { commitment, unruhCommitment = ABSENT, transcript } = values;
    const { firstSeed, secondSeed, keyShare = ABSENT } = values;
    return { commitment, unruhCommitment, transcript, firstSeed, secondSeed, keyShare };
  });
  return { challenge, salt: read(saltField), openings };
}

/** The fields that a signature with this challenge has, in order. */
export function layoutOf(set: Parameters, challenge: number[]): Field[] {
  const fields: Field[] = [];
  let offset = 0;
  const append = (name: string, bits: number, repetition?: number) => {
    fields.push({ name, repetition, offset, bits });
    offset += bytesFor(bits);
  };

  append('challenge', 2 * set.repetitions);
  append('salt', 8 * SALT_BYTES);
  for (const [repetition, e] of challenge.entries()) {
    const bits = recordBits(set, e);
    for (const name of RECORD_ORDER) {
      append(name, bits[name], repetition);
    }
  }
  return fields.filter((field) => field.bits > 0);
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

function endOf(field: Field): number {
  return field.offset + bytesFor(field.bits);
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
