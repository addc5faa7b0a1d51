/** The digests of documents and pre-hash signatures, and those that other tools use for short inputs. */

import { createSha512 } from '#sha512';
import { copy } from '../arguments/bytes.ts';
import type { ConcurrentHashing } from '../engine/engine.ts';
import { PLAIN_SIGNATURE } from './algorithms.ts';
import { createSha3, createShake256, type Hash } from './keccak.ts';
import { createKt256 } from './kt256.ts';
import { unsupportedAlgorithm } from './refusals.ts';
import { platformSubtle } from './subtle.ts';

export type Prehash = 'SHA-512' | 'SHAKE256' | 'SHA3-512';

/** A document may also have the tree hash, for which no signature algorithm is registered. */
export type DigestName = Prehash | 'KT256';

export const DIGEST_OIDS: Readonly<Record<DigestName, string>> = {
  'SHA-512': '2.16.840.1.101.3.4.2.3',
  'SHA3-512': '2.16.840.1.101.3.4.2.10',
  SHAKE256: '2.16.840.1.101.3.4.2.12',
  // Ours, as it has none.
  KT256: '2.25.6103368305220776185193046465006237522',
};

export const SHA_1 = '1.3.14.3.2.26';
export const SHA_256 = '2.16.840.1.101.3.4.2.1';

/** By Web Crypto's names. */
export const SHA_2: ReadonlyMap<string, string> = new Map([
  [SHA_256, 'SHA-256'],
  ['2.16.840.1.101.3.4.2.2', 'SHA-384'],
  [DIGEST_OIDS['SHA-512'], 'SHA-512'],
]);

/** Signatures over the data's bare 64-byte digest. */
export const PREHASH_SIGNATURES: ReadonlyMap<string, Prehash> = new Map([
  [`${PLAIN_SIGNATURE}.1`, 'SHA-512'],
  [`${PLAIN_SIGNATURE}.2`, 'SHAKE256'],
  [`${PLAIN_SIGNATURE}.3`, 'SHA3-512'],
]);

export function digestWithOid(oid: string): DigestName | undefined {
  return (Object.keys(DIGEST_OIDS) as DigestName[]).find((name) => DIGEST_OIDS[name] === oid);
}

export function createHash(name: DigestName, threads?: ConcurrentHashing): Hash {
  return {
    SHAKE256: createShake256,
    'SHA-512': createSha512,
    'SHA3-512': createSha3,
    KT256: createKt256,
  }[name](threads);
}

export function hashOf(name: DigestName, bytes: Uint8Array): Uint8Array {
  const hash = createHash(name);
  hash.update(bytes);
  return hash.digest();
}

/** Web Crypto has the hashes that we lack. SHA-1 has collisions, so it serves only where a hash points to a certificate. */
export async function hashWith(
  algorithm: string,
  bytes: Uint8Array,
  { allowSha1 = false } = {},
): Promise<Uint8Array> {
  const digest = digestWithOid(algorithm);
  if (digest) {
    return hashOf(digest, bytes);
  }
  const name = allowSha1 && algorithm === SHA_1 ? 'SHA-1' : SHA_2.get(algorithm);
  if (!name) {
    throw unsupportedAlgorithm(`The hash ${algorithm} is unknown, or too weak.`);
  }
  return new Uint8Array(await platformSubtle().digest(name, copy(bytes)));
}
