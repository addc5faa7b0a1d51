/** Keys and messages that are the same in every run. */

import { createHash } from 'node:crypto';
import { type KeyPair, keygen } from '../../model/index.ts';
import { sampleBytes } from '../../support/helpers.ts';

export function fixedKeys(setName: string): KeyPair {
  return keygen(setName, sampleBytes('key seed', 32));
}

export function fixedMessage(length: number): Uint8Array {
  return sampleBytes(`message of ${length} bytes`, length);
}

/** Signatures are compared by digest: a difference between two of 200 KB is unreadable. */
export function digestOf(signature: Uint8Array): string {
  return createHash('sha256').update(signature).digest('hex');
}
