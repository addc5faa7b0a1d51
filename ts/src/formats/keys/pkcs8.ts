/** A Picnic secret key as PKCS#8 (RFC 5958, section 2). We write version 1, and also read version 2. */

import { copy, type FreshBytes, join } from '../../arguments/bytes.ts';
import { type Key, toKey } from '../../arguments/key.ts';
import { invalidKey } from '../../errors.ts';
import { getPublicKey } from '../../operations/picnic.ts';
import type { ParameterSet } from '../../parameter-sets.ts';
import { keyOidOf, OPEN_QUANTUM_SAFE_SETS, readAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { equalBytes } from '../bytes.ts';
import { newSource, readValue, type Value } from '../der/reader.ts';
import { constructed, primitive, SEQUENCE } from '../der/tags.ts';
import { readBits, readCount, readOctets } from '../der/values.ts';
import { count, octets, sequence } from '../der/writer.ts';
import { checkLabel, setOfAlgorithm } from './public-key-info.ts';

const ATTRIBUTES = constructed(0);
const PUBLIC_KEY = primitive(1);

export function encodePkcs8({ scheme, bytes }: Key): FreshBytes {
  return join(sequence(count(0), writeAlgorithm(keyOidOf(scheme.set)), octets(octets(bytes))));
}

export function decodePkcs8(der: Uint8Array): FreshBytes {
  const source = newSource('a secret key', 'BER');
  // A string in pieces is read into a copy, and a whole one is not. With ours, all can be wiped.
  const secrets: Uint8Array[] = [];
  const toWipe = (bytes: Uint8Array): Uint8Array => {
    secrets.push(bytes);
    return bytes;
  };
  try {
    const info = readValue(toWipe(copy(der)), source);
    const fields = info.open(SEQUENCE);
    const version = readCount(fields.take()) + 1;
    const algorithm = readAlgorithm(fields.take());
    const set = setOfAlgorithm(algorithm);
    if (version > 2) {
      throw info.damaged('it is not of PKCS#8 version 1 or 2');
    }
    const wrapped = toWipe(readOctets(fields.take()));
    fields.optional(ATTRIBUTES);
    const publicKey = version === 2 ? fields.optional(PUBLIC_KEY) : undefined;
    fields.end();
    const contents = toWipe(readOctets(readValue(wrapped, source)));
    const stored = publicKey ? [storedPublicKeyIn(publicKey, set)] : [];
    if (!OPEN_QUANTUM_SAFE_SETS.has(algorithm.oid)) {
      return checkedSecretKey(contents, set, ...stored);
    }
    const length = set.lengths.secretKey;
    return checkedSecretKey(
      contents.subarray(0, length),
      set,
      contents.subarray(length),
      ...stored,
    );
  } finally {
    for (const secret of secrets) {
      secret.fill(0);
    }
  }
}

/** Writers differ on whether it is bare, or in an OCTET STRING as in a SubjectPublicKeyInfo. */
function storedPublicKeyIn(field: Value, { lengths }: ParameterSet): Uint8Array {
  const bits = readBits(field, PUBLIC_KEY);
  return bits.length === lengths.publicKey ? bits : readOctets(readValue(bits, field.source));
}

/** A copy of a key that fits its label and any public key stored with it, and can sign. */
export function checkedSecretKey(
  bytes: Uint8Array,
  label: ParameterSet,
  ...storedPublicKeys: Uint8Array[]
): FreshBytes {
  checkLabel(toKey(bytes, 'secretKey'), label);
  const publicKey = getPublicKey(bytes);
  if (storedPublicKeys.some((stored) => !equalBytes(publicKey, stored))) {
    throw invalidKey('The secret key is stored with the public key of another, so it is damaged.');
  }
  return copy(bytes);
}
