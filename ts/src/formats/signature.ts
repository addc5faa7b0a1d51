/** Signed structures, and what a signature algorithm's identifier asks of a Picnic key. */

import { type FreshBytes, join } from '../arguments/bytes.ts';
import { parameterSetOf } from '../arguments/key.ts';
import { PicnicError } from '../errors.ts';
import { RUNTIME_THREADS, type Threads } from '../operations/concurrent.ts';
import { verify } from '../operations/picnic.ts';
import {
  type Algorithm,
  isSameAlgorithm,
  OPEN_QUANTUM_SAFE_SETS,
  PLAIN_SIGNATURE,
  readAlgorithm,
  writeAlgorithm,
} from './algorithms.ts';
import type { Value } from './der/reader.ts';
import { SEQUENCE } from './der/tags.ts';
import { readWholeBits } from './der/values.ts';
import { bits, type Pieces, sequence } from './der/writer.ts';
import { hashOf, PREHASH_SIGNATURES, type Prehash } from './hashes.ts';
import type { SigningKey } from './keys/signing-key.ts';
import { invalidFormat, unsupportedAlgorithm } from './refusals.ts';

/** The three parts of a certificate, a CSR or a SignerInfo. */
export interface Signed {
  /** The very bytes that arrived. */
  readonly data: Uint8Array;
  readonly algorithm: Algorithm;
  readonly signature: Uint8Array;
  /** CMS may name the kind of key as the algorithm, and the hash apart (RFC 3370, section 3.2). */
  readonly hash?: string;
}

/** The wrapping that certificates, CSRs and CRLs share (RFC 5280, section 4.1.1). */
export function readSigned(value: Value): { toBeSigned: Value; signed: Signed } {
  // The signature does not cover its own encoding, so that alone may be BER.
  return value.as('BER').fields(SEQUENCE, (parts) => {
    const toBeSigned = parts.take().as('DER');
    const algorithm = readAlgorithm(parts.take().as('DER'));
    const signature = readWholeBits(parts.take());
    return { toBeSigned, signed: { data: toBeSigned.encoded, algorithm, signature } };
  });
}

/** A certificate or a CRL, which repeats its algorithm among the fields that are signed. */
export function readIssued<Fields extends { readonly algorithm: Algorithm }>(
  value: Value,
  readFields: (toBeSigned: Value) => Fields,
): Fields & { der: Uint8Array; signed: Signed } {
  const { toBeSigned, signed } = readSigned(value);
  const fields = readFields(toBeSigned);
  if (!isSameAlgorithm(fields.algorithm, signed.algorithm)) {
    throw value.damaged('it names two signature algorithms');
  }
  return Object.assign(fields, { der: value.encoded, signed });
}

export async function writeSigned(toBeSigned: Pieces, key: SigningKey): Promise<FreshBytes> {
  const data = join(toBeSigned);
  return join(sequence(data, writeAlgorithm(PLAIN_SIGNATURE), bits(await key.sign(data))));
}

/** Whether to accept a Picnic signature over a digest. */
export interface PrehashOptions {
  /**
   * Accepts pre-hash signatures, which are over a digest of the data and not the data itself. Use
   * it only for keys that never make plain signatures. The default is `false`.
   */
  allowPrehash?: boolean | undefined;
}

export interface Verifying {
  readonly allowPrehash: boolean;
  readonly threads?: Threads | undefined;
}

/** Whether the signature is this key's. An algorithm that we refuse is an error. */
export async function isSignedBy(
  signed: Signed,
  publicKey: Uint8Array,
  { allowPrehash, threads = RUNTIME_THREADS }: Verifying,
): Promise<boolean> {
  const message = messageOf(signed, publicKey, allowPrehash);
  return !!message && threads.verify(signed.signature, message, publicKey);
}

/** For an issuer, which reads all that it is given before it waits for anything. */
export function isSignedBySync(
  signed: Signed,
  publicKey: Uint8Array,
  allowPrehash: boolean,
): boolean {
  const message = messageOf(signed, publicKey, allowPrehash);
  return !!message && verify(signed.signature, message, publicKey);
}

/** What the key must have signed. Undefined if the algorithm names another parameter set. */
function messageOf(
  { algorithm, data }: Signed,
  publicKey: Uint8Array,
  allowPrehash: boolean,
): Uint8Array | undefined {
  const prehash = acceptedPrehash(algorithm, allowPrehash);
  const namedSet = OPEN_QUANTUM_SAFE_SETS.get(algorithm.oid);
  if (namedSet && namedSet !== parameterSetOf(publicKey).name) {
    return undefined;
  }
  return prehash ? hashOf(prehash, data) : data;
}

export function isPicnicSignature({ oid }: Algorithm): boolean {
  return oid === PLAIN_SIGNATURE || PREHASH_SIGNATURES.has(oid) || OPEN_QUANTUM_SAFE_SETS.has(oid);
}

/** Throws for an algorithm that we refuse. */
export function acceptedPrehash(algorithm: Algorithm, allowPrehash: boolean): Prehash | undefined {
  if (!isPicnicSignature(algorithm)) {
    throw unsupportedAlgorithm(
      `This is not a Picnic signature: its algorithm is ${algorithm.oid}.`,
    );
  }
  const prehash = PREHASH_SIGNATURES.get(algorithm.oid);
  if (algorithm.parameters) {
    throw invalidFormat('A Picnic signature has no algorithm parameters, so this one is damaged.');
  }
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
