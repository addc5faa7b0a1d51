/** Picnic keys as JSON Web Keys of the type AKP. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidKey } from '../errors.ts';
import { fromBase64Url, toBase64Url } from '../formats/base64.ts';
import { invalidFormat, unsupportedAlgorithm } from '../formats/failures.ts';
import { checkLabel } from '../formats/public-key-info.ts';
import { type ParameterSet, schemeNamed } from '../parameter-sets.ts';
import { getPublicKey } from '../picnic.ts';
import { checkedSecretKey } from './pkcs8.ts';

export interface Jwk {
  kty: 'AKP';
  /** The name of the parameter set. */
  alg: string;
  /** The whole public key, in base64url. */
  pub: string;
  /** The whole secret key, in base64url. */
  priv?: string;
}

export function publicKeyToJwk({ scheme, bytes }: Key): Jwk {
  return { kty: 'AKP', alg: scheme.set.name, pub: toBase64Url(bytes) };
}

export function secretKeyToJwk({ scheme, bytes }: Key): Jwk {
  return { ...publicKeyToJwk({ scheme, bytes: getPublicKey(bytes) }), priv: toBase64Url(bytes) };
}

export function publicKeyFromJwk(jwk: Jwk): FreshBytes {
  const set = setOf(jwk);
  if (jwk.priv !== undefined) {
    throw invalidKey('This JWK holds a secret key, where a public key belongs. Keep it private.');
  }
  const publicKey = member(jwk, 'pub');
  checkLabel(toKey(publicKey, 'publicKey'), set);
  return publicKey;
}

export function secretKeyFromJwk(jwk: Jwk): FreshBytes {
  const set = setOf(jwk);
  if (jwk.priv === undefined) {
    throw invalidKey('This JWK holds only a public key, where a secret key belongs.');
  }
  const secretKey = member(jwk, 'priv');
  try {
    return checkedSecretKey(secretKey, set, member(jwk, 'pub'));
  } finally {
    secretKey.fill(0);
  }
}

function setOf({ kty, alg }: Jwk): ParameterSet {
  if (typeof kty !== 'string') {
    throw invalidFormat('This is not a JWK: it has no "kty".');
  }
  if (kty !== 'AKP') {
    throw unsupportedAlgorithm('This JWK is not a Picnic key: its "kty" is not "AKP".');
  }
  try {
    return schemeNamed(alg).set;
  } catch {
    throw unsupportedAlgorithm('This JWK is not a Picnic key: its "alg" names no parameter set.');
  }
}

function member(jwk: Jwk, name: 'pub' | 'priv'): FreshBytes {
  const text = jwk[name];
  const bytes = typeof text === 'string' ? fromBase64Url(text) : undefined;
  if (!bytes) {
    throw invalidFormat(`The JWK's "${name}" is missing or is not base64url.`);
  }
  return bytes;
}
