/**
 * A slow, plain Picnic that follows docs/internals/format.md step by step, for tests to compare
 * the package with. It shares no code with the package and makes no attempt to keep secrets.
 */

import { decodePublicKey, decodeSecretKey } from './keys.ts';
import type { Field } from './layout.ts';
import { proofSystemOf } from './proof-system.ts';

export { type KeyPair, keygen } from './keys.ts';
export type { Field };

/** Deterministic unless it is given extra entropy. */
export function sign(
  message: Uint8Array,
  secretKey: Uint8Array,
  extraEntropy: Uint8Array = new Uint8Array(),
): Uint8Array {
  const key = decodeSecretKey(secretKey);
  const { simulate, prove, encodeProof } = proofSystemOf(key.set);
  return encodeProof(key.set, prove(key, message, simulate(key, message, extraEntropy)));
}

export function verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
  const key = decodePublicKey(publicKey);
  const { decodeProof, checkProof } = proofSystemOf(key.set);
  const proof = decodeProof(key.set, signature);
  return proof !== undefined && checkProof(key, message, proof);
}

/** Where each field of a well-formed signature lies. */
export function fieldsOf(signature: Uint8Array, publicKey: Uint8Array): Field[] {
  const { set } = decodePublicKey(publicKey);
  const { decodeProof, layoutOf } = proofSystemOf(set);
  const proof = decodeProof(set, signature);
  if (proof === undefined) {
    throw new Error('The signature is malformed');
  }
  return layoutOf(set, proof.challenge).fields;
}
