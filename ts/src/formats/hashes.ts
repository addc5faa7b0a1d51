/** The 64-byte digests of signed documents and of pre-hash signatures. */

import { fastestEngine } from '../engine/choose.ts';

// These come second, so that a bundle of the document entry starts with the module's hex. In the
// middle, it would part the code by more than gzip looks back.

import { sha3_512 } from '@noble/hashes/sha3';
import { createSha512 } from '#sha512';
import { HASH_STATE_BYTES } from '../engine/engine.ts';
import { PLAIN_SIGNATURE } from './algorithms.ts';

const DIGEST_BYTES = 64;

export type Prehash = 'SHA-512' | 'SHAKE256' | 'SHA3-512';

export interface Hash {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

export const DIGEST_OIDS: Readonly<Record<Prehash, string>> = {
  'SHA-512': '2.16.840.1.101.3.4.2.3',
  'SHA3-512': '2.16.840.1.101.3.4.2.10',
  SHAKE256: '2.16.840.1.101.3.4.2.12',
};

/** Signatures over the data's bare 64-byte digest. */
export const PREHASH_SIGNATURES: ReadonlyMap<string, Prehash> = new Map([
  [`${PLAIN_SIGNATURE}.1`, 'SHA-512'],
  [`${PLAIN_SIGNATURE}.2`, 'SHAKE256'],
  [`${PLAIN_SIGNATURE}.3`, 'SHA3-512'],
]);

export function digestWithOid(oid: string): Prehash | undefined {
  return (Object.keys(DIGEST_OIDS) as Prehash[]).find((name) => DIGEST_OIDS[name] === oid);
}

export function createHash(name: Prehash): Hash {
  if (name !== 'SHAKE256') {
    return name === 'SHA-512' ? createSha512() : sha3_512.create();
  }
  const engine = fastestEngine();
  const state = new Uint8Array(HASH_STATE_BYTES);
  return {
    update: (bytes) => engine.resumeShake256(state, bytes, false),
    digest() {
      engine.resumeShake256(state, new Uint8Array(), true);
      return state.slice(0, DIGEST_BYTES);
    },
  };
}

export function hashOf(name: Prehash, bytes: Uint8Array): Uint8Array {
  const hash = createHash(name);
  hash.update(bytes);
  return hash.digest();
}
