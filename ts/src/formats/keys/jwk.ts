/** Picnic keys as JSON Web Keys of the type AKP. */

import type { FreshBytes } from '../../arguments/bytes.ts';
import { type Key, toKey } from '../../arguments/key.ts';
import { invalidKey } from '../../errors.ts';
import { getPublicKey } from '../../operations/picnic.ts';
import { type ParameterSet, schemeNamed } from '../../parameter-sets.ts';
import { fromBase64Url, toBase64Url } from '../base64.ts';
import type { Encoded } from '../files/read-items.ts';
import { attempt, invalidFormat, isRefusal, unsupportedAlgorithm } from '../refusals.ts';
import { checkedSecretKey } from './pkcs8.ts';
import { checkLabel } from './public-key-info.ts';

/** Several times the longest key. */
const MAX_MEMBER_LENGTH = 1024;

/**
 * A Picnic key as a JSON Web Key. No name for Picnic is registered, so the format is this
 * package's.
 */
export interface Jwk {
  /** The key type, "algorithm key pair". */
  kty: 'AKP';
  /** The name of the parameter set. */
  alg: string;
  /** The whole public key, in base64url. */
  pub: string;
  /** The whole secret key, in base64url. */
  priv?: string;
  /** In a key set, the key's fingerprint. */
  kid?: string;
}

/** A key as text, as the bytes of a file, or as a JWK object. */
export type KeyInput = Encoded | JwkInput;

/** Any library's type for a JSON Web Key. What it holds is checked when it is read. */
export interface JwkInput {
  readonly kty?: unknown;
  readonly alg?: unknown;
  readonly pub?: unknown;
  readonly priv?: unknown;
  readonly kid?: unknown;
  readonly use?: unknown;
  readonly key_ops?: unknown;
  readonly ext?: unknown;
}

export function publicKeyToJwk({ scheme, bytes }: Key): Jwk {
  return { kty: 'AKP', alg: scheme.set.name, pub: toBase64Url(bytes) };
}

export function secretKeyToJwk({ scheme, bytes }: Key): Jwk {
  return { ...publicKeyToJwk({ scheme, bytes: getPublicKey(bytes) }), priv: toBase64Url(bytes) };
}

export function publicKeyFromJwk(jwk: JwkInput): FreshBytes {
  const set = setOf(jwk);
  if (jwk.priv !== undefined) {
    throw invalidKey('This JWK holds a secret key, where a public key belongs. Keep it private.');
  }
  const publicKey = member(jwk, 'pub');
  checkLabel(toKey(publicKey, 'publicKey'), set);
  return publicKey;
}

export function secretKeyFromJwk(jwk: JwkInput): FreshBytes {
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

/** RFC 7517, sections 4.2 and 4.3. Web Crypto exports an empty list for a key without usages. */
export function checkPurpose(jwk: JwkInput, operation: 'sign' | 'verify'): void {
  // That it is no Picnic key at all says more.
  setOf(jwk);
  const { use, key_ops } = jwk;
  if (use !== undefined && use !== 'sig') {
    throw invalidKey('This JWK is not for signatures: its "use" is not "sig".');
  }
  const isAllowed = Array.isArray(key_ops) && (key_ops.length === 0 || key_ops.includes(operation));
  if (key_ops !== undefined && !isAllowed) {
    throw invalidKey(`This JWK's "key_ops" does not allow "${operation}".`);
  }
}

function setOf({ kty, alg }: JwkInput): ParameterSet {
  if (typeof kty !== 'string') {
    throw invalidFormat('This is not a JWK: it has no "kty".');
  }
  if (kty !== 'AKP') {
    throw unsupportedAlgorithm('This JWK is not a Picnic key: its "kty" is not "AKP".');
  }
  const scheme = attempt(() => schemeNamed(alg));
  if (isRefusal(scheme)) {
    throw unsupportedAlgorithm('This JWK is not a Picnic key: its "alg" names no parameter set.');
  }
  return scheme.set;
}

function member(jwk: JwkInput, name: 'pub' | 'priv'): FreshBytes {
  const text = jwk[name];
  const bytes =
    typeof text === 'string' && text.length <= MAX_MEMBER_LENGTH ? fromBase64Url(text) : undefined;
  if (!bytes) {
    throw invalidFormat(`The JWK's "${name}" is missing, too long or not base64url.`);
  }
  return bytes;
}
