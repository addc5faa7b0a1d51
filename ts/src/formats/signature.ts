/** What a signature algorithm's identifier asks of a Picnic key. */

import type { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import { parameterSetOf } from '../arguments/key.ts';
import { PicnicError } from '../errors.ts';
import { verify } from '../picnic.ts';
import { OPEN_QUANTUM_SAFE_SETS, PLAIN_SIGNATURE, PREHASH_SIGNATURES } from './algorithms.ts';
import { invalidFormat, unsupportedAlgorithm } from './failures.ts';
import { hashOf, type Prehash } from './hashes.ts';

/** The three parts of a certificate, a request or a SignerInfo. */
export interface Signed {
  readonly data: Uint8Array;
  readonly algorithm: AlgorithmIdentifier;
  readonly signature: ArrayBuffer;
}

export function isPicnicSignature({ algorithm }: AlgorithmIdentifier): boolean {
  return (
    algorithm === PLAIN_SIGNATURE ||
    PREHASH_SIGNATURES.has(algorithm) ||
    OPEN_QUANTUM_SAFE_SETS.has(algorithm)
  );
}

/** Whether the signature is this key's. An algorithm that we refuse is an error. */
export function isSignedBy(signed: Signed, publicKey: Uint8Array, allowPrehash: boolean): boolean {
  const prehash = acceptedPrehash(signed.algorithm, allowPrehash);
  const namedSet = OPEN_QUANTUM_SAFE_SETS.get(signed.algorithm.algorithm);
  if (namedSet && namedSet !== parameterSetOf(publicKey).name) {
    return false;
  }
  const message = prehash ? hashOf(prehash, signed.data) : signed.data;
  return verify(signed.signature, message, publicKey);
}

function acceptedPrehash(
  identifier: AlgorithmIdentifier,
  allowPrehash: boolean,
): Prehash | undefined {
  if (!isPicnicSignature(identifier)) {
    throw unsupportedAlgorithm(
      `This is not a Picnic signature: its algorithm is ${identifier.algorithm}.`,
    );
  }
  if (identifier.parameters !== undefined) {
    throw invalidFormat('A Picnic signature has no algorithm parameters, so this one is damaged.');
  }
  const prehash = PREHASH_SIGNATURES.get(identifier.algorithm);
  // A plain signature over 64 chosen bytes is also a pre-hash signature over any data.
  if (prehash && !allowPrehash) {
    throw new PicnicError(
      'ERR_PREHASH_NOT_ALLOWED',
      `The signature is over a ${prehash} digest. Allow pre-hash signatures only if its key ` +
        'never makes plain ones.',
    );
  }
  return prehash;
}
