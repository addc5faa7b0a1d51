/** Keys and messages that are the same in every run. */

import { createHash } from 'node:crypto';
import { fromText } from '../../model/bytes.ts';
import { shake } from '../../model/hash.ts';
import { type KeyPair, keygen } from '../../model/index.ts';

export function fixedBytes(label: string, length: number): Uint8Array {
  return shake('shake256', [fromText(label)], length);
}

export function fixedKeys(setName: string): KeyPair {
  return keygen(setName, fixedBytes('key seed', 32));
}

export function fixedMessage(length: number): Uint8Array {
  return fixedBytes(`message of ${length} bytes`, length);
}

/** Signatures are compared by digest: a difference between two of 200 KB is unreadable. */
export function digestOf(signature: Uint8Array): string {
  return createHash('sha256').update(signature).digest('hex');
}
