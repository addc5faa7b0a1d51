/** Hashes that other tools choose for short inputs. Web Crypto has those that we lack. */

import { copy } from '../arguments/bytes.ts';
import { unsupportedAlgorithm } from './failures.ts';
import { DIGEST_OIDS, digestWithOid, hashOf } from './hashes.ts';
import { platformSubtle } from './subtle.ts';

export const SHA_1 = '1.3.14.3.2.26';
export const SHA_256 = '2.16.840.1.101.3.4.2.1';

/** By Web Crypto's names. */
export const SHA_2: ReadonlyMap<string, string> = new Map([
  [SHA_256, 'SHA-256'],
  ['2.16.840.1.101.3.4.2.2', 'SHA-384'],
  [DIGEST_OIDS['SHA-512'], 'SHA-512'],
]);

/** SHA-1 has collisions, so it serves only where a hash points to a certificate. */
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
