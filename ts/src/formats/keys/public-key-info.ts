/** A public key as a SubjectPublicKeyInfo (RFC 5280, section 4.1.2.7). */

import { sha1 } from '@noble/hashes/legacy.js';
import { copy, type FreshBytes, join } from '../../arguments/bytes.ts';
import { type Key, toKey } from '../../arguments/key.ts';
import { invalidKey } from '../../errors.ts';
import type { ParameterSet } from '../../parameter-sets.ts';
import {
  type Algorithm,
  KEY_SETS,
  keyOidOf,
  OPEN_QUANTUM_SAFE_SETS,
  readAlgorithm,
  writeAlgorithm,
} from '../algorithms.ts';
import { newSource, readValue, type Source, type Value } from '../der/reader.ts';
import { SEQUENCE } from '../der/tags.ts';
import { readOctets, readWholeBits } from '../der/values.ts';
import { bits, octets, sequence } from '../der/writer.ts';
import { invalidFormat, unsupportedAlgorithm } from '../refusals.ts';

export const RSA_KEY = '1.2.840.113549.1.1.1';
export const EC_KEY = '1.2.840.10045.2.1';
export const ED25519 = '1.3.101.112';

export interface PublicKeyInfo {
  readonly der: Uint8Array;
  readonly algorithm: Algorithm;
  /** The contents of its BIT STRING. */
  readonly bits: Uint8Array;
  /** Undefined unless the key is Picnic's. */
  readonly publicKey: Uint8Array | undefined;
}

export function readPublicKeyInfo(value: Value): PublicKeyInfo {
  return value.fields(SEQUENCE, (fields) => {
    const algorithm = readAlgorithm(fields.take());
    const contents = readWholeBits(fields.take());
    const publicKey = KEY_SETS.has(algorithm.oid)
      ? readPicnicKey(algorithm, contents, value.source)
      : undefined;
    return { der: value.encoded, algorithm, bits: contents, publicKey };
  });
}

function readPicnicKey(algorithm: Algorithm, contents: Uint8Array, source: Source): Uint8Array {
  const set = setOfAlgorithm(algorithm);
  // Bouncy Castle wraps the key in an OCTET STRING.
  const isBare = OPEN_QUANTUM_SAFE_SETS.has(algorithm.oid);
  const publicKey = isBare ? contents : readOctets(readValue(contents, source));
  checkLabel(toKey(publicKey, 'publicKey'), set);
  return publicKey;
}

export function decodePublicKeyInfo(der: Uint8Array): FreshBytes {
  const value = readValue(der, newSource('a public key', 'DER'));
  const { algorithm, publicKey } = readPublicKeyInfo(value);
  if (!publicKey) {
    throw notPicnic(algorithm);
  }
  return copy(publicKey);
}

export function encodePublicKeyInfo({ scheme, bytes }: Key): FreshBytes {
  return join(sequence(writeAlgorithm(keyOidOf(scheme.set)), bits(octets(bytes))));
}

/** Equal for two encodings of one Picnic key. */
export function keyBytesOf({ publicKey, bits: contents }: PublicKeyInfo): Uint8Array {
  return publicKey ?? contents;
}

/** The label of a key in certificates and signed documents (RFC 5280, section 4.2.1.2). */
export function keyIdentifierOf(key: Key | PublicKeyInfo): Uint8Array {
  return sha1('bits' in key ? key.bits : join(octets(key.bytes)));
}

/** The set that a key's algorithm names. */
export function setOfAlgorithm(algorithm: Algorithm): ParameterSet {
  const set = KEY_SETS.get(algorithm.oid);
  if (!set) {
    throw notPicnic(algorithm);
  }
  if (algorithm.parameters) {
    throw invalidFormat('A Picnic key has no algorithm parameters, so this one is damaged.');
  }
  return set;
}

/** A key is never relabelled: signing with it under two sets can give it away. */
export function checkLabel({ scheme }: Key, label: ParameterSet): void {
  if (scheme.set !== label) {
    throw invalidKey(`The key is labelled ${label.name}, but is a ${scheme.set.name} key.`);
  }
}

function notPicnic({ oid }: Algorithm): Error {
  return unsupportedAlgorithm(`This is not a Picnic key: its algorithm is ${oid}.`);
}
