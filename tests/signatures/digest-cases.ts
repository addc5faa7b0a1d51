/** Inputs of our own, whose signatures' digests are stored in digests.generated.json. */

import { createHash } from 'node:crypto';
import { fromText } from '../model/bytes.ts';
import { shake } from '../model/hash.ts';
import { type KeyPair, keygen } from '../model/keys.ts';

const MESSAGE_LENGTHS = [1, 32, 1000];

export interface DigestCase extends KeyPair {
  readonly label: string;
  readonly message: Uint8Array;
}

export function digestCases(setName: string): DigestCase[] {
  return MESSAGE_LENGTHS.map((length) => {
    const label = `${setName}, ${length}-byte message`;
    const bytes = shake('shake256', [fromText(label)], 32 + length);
    return { label, ...keygen(setName, bytes.subarray(0, 32)), message: bytes.subarray(32) };
  });
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
