/** Checks the RSA, ECDSA or Ed25519 signature on a request, with the platform's Web Crypto. */

import { ECDSASigValue, ECParameters } from '@peculiar/asn1-ecc';
import { RsaSaPssParams } from '@peculiar/asn1-rsa';
import { AlgorithmIdentifier, type SubjectPublicKeyInfo } from '@peculiar/asn1-x509';
import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { fromDer, parametersOf, toDer } from '../formats/der.ts';
import { unsupportedAlgorithm } from '../formats/failures.ts';
import type { Signed } from '../formats/signature.ts';
import { platformSubtle } from '../formats/subtle.ts';

/** Serves both to import the key and to verify. */
interface Method {
  readonly name: string;
  readonly hash?: string;
  readonly saltLength?: number;
  readonly namedCurve?: string;
}

const RSA_PSS = '1.2.840.113549.1.1.10';
const MIN_RSA_BITS = 2048;

const METHODS = new Map<string, Method>([
  ['1.2.840.113549.1.1.11', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' }],
  ['1.2.840.113549.1.1.12', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-384' }],
  ['1.2.840.113549.1.1.13', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-512' }],
  ['1.2.840.10045.4.3.2', { name: 'ECDSA', hash: 'SHA-256' }],
  ['1.2.840.10045.4.3.3', { name: 'ECDSA', hash: 'SHA-384' }],
  ['1.2.840.10045.4.3.4', { name: 'ECDSA', hash: 'SHA-512' }],
  ['1.3.101.112', { name: 'Ed25519' }],
]);

const HASHES = new Map([
  ['2.16.840.1.101.3.4.2.1', 'SHA-256'],
  ['2.16.840.1.101.3.4.2.2', 'SHA-384'],
  ['2.16.840.1.101.3.4.2.3', 'SHA-512'],
]);

const CURVES = new Map([
  ['1.2.840.10045.3.1.7', { namedCurve: 'P-256', scalarBytes: 32 }],
  ['1.3.132.0.34', { namedCurve: 'P-384', scalarBytes: 48 }],
  ['1.3.132.0.35', { namedCurve: 'P-521', scalarBytes: 66 }],
]);

export async function isSignedByClassicalKey(
  signed: Signed,
  key: SubjectPublicKeyInfo,
): Promise<boolean> {
  let method = methodOf(signed.algorithm);
  let signature = new Uint8Array(signed.signature);
  if (method.name === 'ECDSA') {
    const { namedCurve = '' } = parametersOf(key.algorithm, ECParameters);
    const curve = lookUp(CURVES, namedCurve);
    method = { ...method, namedCurve: curve.namedCurve };
    signature = joinScalars(signature, curve.scalarBytes);
  }
  const subtle = platformSubtle();
  const refuse = (): never => {
    throw unsupportedAlgorithm(`The request's key is not one that works with ${method.name} here.`);
  };
  const imported = await subtle
    .importKey('spki', toDer(key), method, false, ['verify'])
    .catch(refuse);
  const { modulusLength = MIN_RSA_BITS } = imported.algorithm as Partial<RsaKeyAlgorithm>;
  if (modulusLength < MIN_RSA_BITS) {
    throw unsupportedAlgorithm(`The request's RSA key has fewer than ${MIN_RSA_BITS} bits.`);
  }
  return subtle.verify(method, imported, signature, copy(signed.data)).catch(refuse);
}

function methodOf(identifier: AlgorithmIdentifier): Method {
  if (identifier.algorithm !== RSA_PSS) {
    return lookUp(METHODS, identifier.algorithm);
  }
  const { hashAlgorithm, maskGenAlgorithm, saltLength } = parametersOf(identifier, RsaSaPssParams);
  if (parametersOf(maskGenAlgorithm, AlgorithmIdentifier).algorithm !== hashAlgorithm.algorithm) {
    throw unsupportedAlgorithm("The request's RSA-PSS signature uses two different hashes.");
  }
  return { name: 'RSA-PSS', hash: lookUp(HASHES, hashAlgorithm.algorithm), saltLength };
}

/** Web Crypto takes r and s at a fixed length. Empty, and so invalid, if one is too long. */
function joinScalars(der: Uint8Array, length: number): FreshBytes {
  const { r, s } = fromDer(der, ECDSASigValue, 'an ECDSA signature');
  const joined = new Uint8Array(2 * length);
  for (const [index, integer] of [new Uint8Array(r), new Uint8Array(s)].entries()) {
    const scalar = integer.subarray(integer[0] === 0 ? 1 : 0);
    if (scalar.length > length) {
      return new Uint8Array();
    }
    joined.set(scalar, (index + 1) * length - scalar.length);
  }
  return joined;
}

function lookUp<Value>(table: ReadonlyMap<string, Value>, oid: string): Value {
  const value = table.get(oid);
  if (!value) {
    throw unsupportedAlgorithm(
      `The request uses ${oid}. Use Picnic, Ed25519, or SHA-2 with RSA, P-256, P-384 or P-521.`,
    );
  }
  return value;
}
