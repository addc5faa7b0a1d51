/** A Picnic public key as a SubjectPublicKeyInfo. */

import { sha1 } from '@noble/hashes/legacy';
import { OctetString } from '@peculiar/asn1-schema';
import { type AlgorithmIdentifier, SubjectPublicKeyInfo } from '@peculiar/asn1-x509';
import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidKey } from '../errors.ts';
import type { ParameterSet } from '../parameter-sets.ts';
import { keyAlgorithmOf, OPEN_QUANTUM_SAFE_SETS, setOfKeyAlgorithm } from './algorithms.ts';
import { fromExactDer, toDer } from './der.ts';
import { invalidFormat, unsupportedAlgorithm } from './failures.ts';

export function toPublicKeyInfo({ scheme, bytes }: Key): SubjectPublicKeyInfo {
  return new SubjectPublicKeyInfo({
    algorithm: keyAlgorithmOf(scheme.set),
    subjectPublicKey: toDer(new OctetString(copy(bytes))).buffer,
  });
}

export function fromPublicKeyInfo({
  algorithm,
  subjectPublicKey,
}: SubjectPublicKeyInfo): FreshBytes {
  const set = setOfAlgorithm(algorithm);
  const contents = new Uint8Array(subjectPublicKey);
  // Bouncy Castle wraps the key in an OCTET STRING.
  const bytes = OPEN_QUANTUM_SAFE_SETS.has(algorithm.algorithm)
    ? contents
    : new Uint8Array(fromExactDer(contents, OctetString, 'a Picnic public key').buffer);
  checkLabel(toKey(bytes, 'publicKey'), set);
  return copy(bytes);
}

export function encodePublicKeyInfo(key: Key): FreshBytes {
  return toDer(toPublicKeyInfo(key));
}

export function decodePublicKeyInfo(der: Uint8Array): FreshBytes {
  return fromPublicKeyInfo(fromExactDer(der, SubjectPublicKeyInfo, 'a public key'));
}

/** The label of a key in certificates and signed documents (RFC 5280, section 4.2.1.2). */
export function keyIdentifierOf({ subjectPublicKey }: SubjectPublicKeyInfo): Uint8Array {
  return sha1(new Uint8Array(subjectPublicKey));
}

/** The set that a key's algorithm names. */
export function setOfAlgorithm({ algorithm, parameters }: AlgorithmIdentifier): ParameterSet {
  const set = setOfKeyAlgorithm(algorithm);
  if (!set) {
    throw unsupportedAlgorithm(`This is not a Picnic key: its algorithm is ${algorithm}.`);
  }
  if (parameters !== undefined) {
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
