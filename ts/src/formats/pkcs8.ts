/** A Picnic secret key as a PKCS#8 PrivateKeyInfo (RFC 5958, section 2). */

import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidKey } from '../errors.ts';
import { getPublicKey } from '../operations/picnic.ts';
import type { ParameterSet } from '../parameter-sets.ts';
import { keyOidOf, OPEN_QUANTUM_SAFE_SETS, readAlgorithm, writeAlgorithm } from './algorithms.ts';
import { equalBytes } from './bytes.ts';
import { readValue, type Source } from './der/reader.ts';
import { constructed, SEQUENCE } from './der/tags.ts';
import { readCount, readOctets } from './der/values.ts';
import { count, join, octets, sequence } from './der/writer.ts';
import { Budget } from './limits.ts';
import { checkLabel, setOfAlgorithm } from './public-key-info.ts';

export function encodePkcs8({ scheme, bytes }: Key): FreshBytes {
  return join(sequence(count(0), writeAlgorithm(keyOidOf(scheme.set)), octets(octets(bytes))));
}

export function decodePkcs8(der: Uint8Array): FreshBytes {
  const source: Source = { what: 'a secret key', rules: 'BER', budget: new Budget() };
  // A string in pieces is read into a copy, and a whole one is not. With ours, all can be wiped.
  const secrets: Uint8Array[] = [];
  const toWipe = (bytes: Uint8Array): Uint8Array => {
    secrets.push(bytes);
    return bytes;
  };
  try {
    const info = readValue(toWipe(copy(der)), source);
    const fields = info.open(SEQUENCE);
    const version = readCount(fields.take());
    const algorithm = readAlgorithm(fields.take());
    const set = setOfAlgorithm(algorithm);
    if (version !== 0) {
      throw info.damaged('it is not of PKCS#8 version 0');
    }
    const wrapped = toWipe(readOctets(fields.take()));
    fields.optional(constructed(0));
    fields.end();
    const contents = toWipe(readOctets(readValue(wrapped, source)));
    if (!OPEN_QUANTUM_SAFE_SETS.has(algorithm.oid)) {
      return checkedSecretKey(contents, set);
    }
    const length = set.lengths.secretKey;
    return checkedSecretKey(contents.subarray(0, length), set, contents.subarray(length));
  } finally {
    for (const secret of secrets) {
      secret.fill(0);
    }
  }
}

/** A copy of a key that fits its label and the public key stored with it, and can sign. */
export function checkedSecretKey(
  bytes: Uint8Array,
  label: ParameterSet,
  storedPublicKey?: Uint8Array,
): FreshBytes {
  checkLabel(toKey(bytes, 'secretKey'), label);
  const publicKey = getPublicKey(bytes);
  if (storedPublicKey && !equalBytes(publicKey, storedPublicKey)) {
    throw invalidKey('The secret key is stored with the public key of another, so it is damaged.');
  }
  return copy(bytes);
}
