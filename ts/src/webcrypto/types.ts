import type { Bytes } from '../arguments/bytes.ts';
import type { PlatformCrypto, PlatformKey, PlatformSubtle } from '../formats/subtle.ts';
import type { ParameterSetName } from '../parameter-sets.ts';

type PlatformAlgorithm = Parameters<PlatformSubtle['encrypt']>[0];
type Hash = string | { name: string };
type KeyPair = { privateKey: PlatformKey; publicKey: PlatformKey };

export type PicnicAlgorithm = ParameterSetName | { name: ParameterSetName };
export type PicnicKeyUsage = 'sign' | 'verify';
/** `raw-seed` is for import only. */
export type PicnicKeyFormat = 'spki' | 'pkcs8' | 'jwk' | 'raw-public' | 'raw-private' | 'raw-seed';

export interface PicnicSignParams {
  name: ParameterSetName;
  /** Up to 255 bytes that name what the signature is for. Empty means none. */
  context?: Bytes | undefined;
}

/** The members of a JSON Web Key that matter to a Picnic key. */
export interface PicnicJsonWebKey {
  kty?: string;
  alg?: string;
  pub?: string;
  priv?: string;
  use?: string;
  key_ops?: string[];
  ext?: boolean;
}

type PlatformJsonWebKey = PicnicJsonWebKey & {
  [Member in 'crv' | 'd' | 'dp' | 'dq' | 'e' | 'k' | 'n' | 'p' | 'q' | 'qi' | 'x' | 'y']?: string;
};

/** The overloads that Picnic adds. */
export interface PicnicMethods {
  generateKey(
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<KeyPair>;

  importKey(
    format: 'jwk',
    keyData: PicnicJsonWebKey,
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<PlatformKey>;
  importKey(
    format: Exclude<PicnicKeyFormat, 'jwk'>,
    keyData: Bytes,
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<PlatformKey>;

  exportKey(format: 'jwk', key: PlatformKey): Promise<PlatformJsonWebKey>;
  exportKey(
    format: Exclude<PicnicKeyFormat, 'jwk' | 'raw-seed'>,
    key: PlatformKey,
  ): Promise<ArrayBuffer>;

  sign(
    algorithm: ParameterSetName | PicnicSignParams,
    key: PlatformKey,
    data: Bytes,
  ): Promise<ArrayBuffer>;
  verify(
    algorithm: ParameterSetName | PicnicSignParams,
    key: PlatformKey,
    signature: Bytes,
    data: Bytes,
  ): Promise<boolean>;

  wrapKey(
    format: Exclude<PicnicKeyFormat, 'raw-seed'>,
    key: PlatformKey,
    wrappingKey: PlatformKey,
    wrapAlgorithm: PlatformAlgorithm,
  ): Promise<ArrayBuffer>;
  unwrapKey(
    format: PicnicKeyFormat,
    wrappedKey: Bytes,
    unwrappingKey: PlatformKey,
    unwrapAlgorithm: PlatformAlgorithm,
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<PlatformKey>;

  getPublicKey(key: PlatformKey, usages: readonly string[]): Promise<PlatformKey>;

  /** The draft's static `SubtleCrypto.supports`, for use without `install()`. */
  supports<Algorithm extends string | { name: string }, Other extends string | { name: string }>(
    operation: string,
    algorithm: Algorithm,
    lengthOrAlgorithm?: number | null | Other,
  ): boolean;
}

/** Restated, because in an intersection the DOM's catch-all overload comes first and hides these. */
interface PlatformGenerators {
  generateKey(
    algorithm: { name: string } & (
      | { namedCurve: string }
      | { modulusLength: number; publicExponent: Uint8Array; hash: Hash }
    ),
    extractable: boolean,
    usages: Readonly<PlatformKey['usages']>,
  ): Promise<KeyPair>;
  generateKey(
    algorithm: { name: string } & ({ length: number } | { hash: Hash }),
    extractable: boolean,
    usages: Readonly<PlatformKey['usages']>,
  ): Promise<PlatformKey>;
}

export type PicnicSubtleCrypto = PicnicMethods & PlatformGenerators & PlatformSubtle;
export type PicnicCrypto = Omit<PlatformCrypto, 'subtle'> & { readonly subtle: PicnicSubtleCrypto };
