/** The 64-byte digests of signed documents and of pre-hash signatures. */

import { createSha512 } from '#sha512';
import { PLAIN_SIGNATURE } from './algorithms.ts';
import { createSha3, createShake256, type Hash } from './keccak.ts';

export type Prehash = 'SHA-512' | 'SHAKE256' | 'SHA3-512';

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
  return { SHAKE256: createShake256, 'SHA-512': createSha512, 'SHA3-512': createSha3 }[name]();
}

export function hashOf(name: Prehash, bytes: Uint8Array): Uint8Array {
  const hash = createHash(name);
  hash.update(bytes);
  return hash.digest();
}
