/**
 * The key of a standard scheme that signs beside a Picnic key. The platform's Web Crypto does the
 * work.
 */

import { copy, type FreshBytes, toHex } from '../../arguments/bytes.ts';
import { fastestEngine } from '../../engine/choose.ts';
import { invalidArgument, invalidKey } from '../../errors.ts';
import { FINGERPRINT_BYTES } from '../../operations/fingerprint.ts';
import { unsupportedAlgorithm } from '../refusals.ts';
import { type PlatformKey, platformSubtle } from '../subtle.ts';

/** An Ed25519, ECDSA or ML-DSA key pair from Web Crypto. */
export interface CosignerKeyPair {
  /** It needs the usage `sign`, and need not be extractable. */
  readonly privateKey: PlatformKey;
  /** It needs the usage `verify`, and must be extractable, as one from `generateKey` always is. */
  readonly publicKey: PlatformKey;
}

/** A cosigner's public key from Web Crypto, or an array of up to 16. One of them must have signed. */
export type CosignerKeys = PlatformKey | readonly PlatformKey[];

const MAX_KEYS = 16;

interface Scheme {
  /** RFC 7518, RFC 9864, and ML-DSA's own names. */
  readonly jwsAlgorithm: string;
  /** RFC 5753 with SHA-512, RFC 8419 and RFC 9882. */
  readonly cmsAlgorithm: string;
  readonly ecdsa?: { readonly jwsHash: string; readonly scalarBytes: number };
}

const ecdsa = (hashBits: number, scalarBytes: number): Scheme => ({
  jwsAlgorithm: `ES${hashBits}`,
  cmsAlgorithm: '1.2.840.10045.4.3.4',
  ecdsa: { jwsHash: `SHA-${hashBits}`, scalarBytes },
});

/** By Web Crypto's name for the curve, or else for the algorithm. */
const COSIGNER_SCHEMES: ReadonlyMap<string, Scheme> = new Map([
  ['Ed25519', { jwsAlgorithm: 'Ed25519', cmsAlgorithm: '1.3.101.112' }],
  ['P-256', ecdsa(256, 32)],
  ['P-384', ecdsa(384, 48)],
  ['P-521', ecdsa(512, 66)],
  ['ML-DSA-44', { jwsAlgorithm: 'ML-DSA-44', cmsAlgorithm: '2.16.840.1.101.3.4.3.17' }],
  ['ML-DSA-65', { jwsAlgorithm: 'ML-DSA-65', cmsAlgorithm: '2.16.840.1.101.3.4.3.18' }],
  ['ML-DSA-87', { jwsAlgorithm: 'ML-DSA-87', cmsAlgorithm: '2.16.840.1.101.3.4.3.19' }],
]);

/** Only ECDSA takes the `hash` that its methods are given. */
export interface PublicCosigner extends Scheme {
  readonly key: PlatformKey;
  /**
   * Whether the fingerprint may be this key's. A key that cannot be exported has none, and so
   * matches any.
   */
  answersTo(fingerprint: unknown): Promise<boolean>;
  verify(signature: Uint8Array, message: Uint8Array, hash: string | undefined): Promise<boolean>;
}

export interface SigningCosigner extends Scheme, Identity {
  sign(message: Uint8Array, hash: string | undefined): Promise<FreshBytes>;
}

interface Identity {
  readonly spki: Uint8Array;
  /** 32 bytes of SHAKE256 over the SubjectPublicKeyInfo, in hex. */
  readonly fingerprint: string;
}

const identities = new WeakMap<PlatformKey, Promise<Identity>>();

export function publicCosigners(keys: CosignerKeys): PublicCosigner[] {
  const list: unknown[] = Array.isArray(keys) ? Array.from(keys) : [keys];
  if (list.length === 0 || list.length > MAX_KEYS) {
    throw invalidArgument(`cosigner must be a public CryptoKey, or a list of 1 to ${MAX_KEYS}.`);
  }
  return list.map((key) => publicCosigner(key as PlatformKey, 'cosigner'));
}

export async function signingCosigner(pair: CosignerKeyPair): Promise<SigningCosigner> {
  const { privateKey, publicKey } = Object(pair) as CosignerKeyPair;
  const scheme = schemeOf(privateKey, 'cosigner.privateKey', 'private');
  const checker = publicCosigner(publicKey, 'cosigner.publicKey');
  if (!publicKey.extractable) {
    throw invalidKey('cosigner.publicKey must be extractable, as its fingerprint is signed.');
  }
  return {
    ...scheme,
    ...(await identityOf(publicKey)),
    async sign(message, hash) {
      const method = methodOf(privateKey, hash);
      const signing = platformSubtle().sign(method, privateKey, copy(message));
      const signature = new Uint8Array(await signing.catch(unusable));
      if (!(await checker.verify(signature, message, hash))) {
        throw invalidKey("The cosigner's two keys are not a pair.");
      }
      return signature;
    },
  };
}

function publicCosigner(key: PlatformKey, name: string): PublicCosigner {
  return {
    key,
    ...schemeOf(key, name, 'public'),
    answersTo: async (fingerprint) =>
      !key.extractable || (await identityOf(key)).fingerprint === fingerprint,
    verify: (signature, message, hash) =>
      platformSubtle()
        .verify(methodOf(key, hash), key, copy(signature), copy(message))
        .catch(unusable),
  };
}

function schemeOf(key: PlatformKey, name: string, type: 'public' | 'private'): Scheme {
  if (Object.prototype.toString.call(key) !== '[object CryptoKey]') {
    throw invalidArgument(`${name} must be a ${type} CryptoKey.`);
  }
  const algorithm: { name: string; namedCurve?: string } = key.algorithm;
  const scheme = COSIGNER_SCHEMES.get(
    algorithm.name === 'ECDSA' ? String(algorithm.namedCurve) : algorithm.name,
  );
  if (!scheme) {
    throw unsupportedAlgorithm(`${name} is for ${algorithm.name}. Use Ed25519, ECDSA or ML-DSA.`);
  }
  const usage = type === 'public' ? 'verify' : 'sign';
  if (key.type !== type || !key.usages.includes(usage)) {
    throw invalidKey(`${name} must be a ${type} key with the usage "${usage}".`);
  }
  return scheme;
}

function methodOf({ algorithm: { name } }: PlatformKey, hash: string | undefined) {
  return name === 'ECDSA' ? { name, hash } : { name };
}

function identityOf(key: PlatformKey): Promise<Identity> {
  const identity = identities.get(key) ?? exportIdentity(key);
  identities.set(key, identity);
  return identity;
}

async function exportIdentity(key: PlatformKey): Promise<Identity> {
  const spki = new Uint8Array(await platformSubtle().exportKey('spki', key).catch(unusable));
  return { spki, fingerprint: toHex(fastestEngine().shake256([spki], FINGERPRINT_BYTES)) };
}

function unusable(cause: Error): never {
  throw invalidKey(`Web Crypto cannot use the cosigner's key: ${cause.message}`);
}
