import type { Bytes } from '../arguments/bytes.ts';
import type { PlatformCrypto, PlatformKey, PlatformSubtle } from '../formats/subtle.ts';
import type { ParameterSetName } from '../parameter-sets.ts';

type PlatformAlgorithm = Parameters<PlatformSubtle['encrypt']>[0];
type Hash = string | { name: string };
type KeyPair = { privateKey: PlatformKey; publicKey: PlatformKey };

/** A parameter set, named as Web Crypto names an algorithm. */
export type PicnicAlgorithm = ParameterSetName | { name: ParameterSetName };
/** A private key may `sign`, and a public key may `verify`. */
export type PicnicKeyUsage = 'sign' | 'verify';
/**
 * `spki` and `pkcs8` are DER. `raw-public` and `raw-private` are the keys as `keygen` gives them.
 * `raw-seed` is `keygen`'s 32-byte seed, and can only be imported.
 */
export type PicnicKeyFormat = 'spki' | 'pkcs8' | 'jwk' | 'raw-public' | 'raw-private' | 'raw-seed';

/** The algorithm of `sign` and `verify`, with a context. */
export interface PicnicSignParams {
  /** The key's parameter set. */
  name: ParameterSetName;
  /** Up to 255 bytes that name what the signature is for. Empty means none. */
  context?: Bytes | undefined;
}

/** The members of a JSON Web Key that matter to a Picnic key. */
export interface PicnicJsonWebKey {
  /** The key type, which is `AKP` for Picnic. */
  kty?: string;
  /** The name of the parameter set. */
  alg?: string;
  /** The whole public key, in base64url. */
  pub?: string;
  /** The whole secret key, in base64url. */
  priv?: string;
  /** If present, it must be `sig`. */
  use?: string;
  /** If present, it must hold every usage that is asked for. */
  key_ops?: string[];
  /** `false` forbids importing the key as extractable. */
  ext?: boolean;
}

type PlatformJsonWebKey = PicnicJsonWebKey & {
  [Member in 'crv' | 'd' | 'dp' | 'dq' | 'e' | 'k' | 'n' | 'p' | 'q' | 'qi' | 'x' | 'y']?: string;
};

/** The overloads that Picnic adds. */
export interface PicnicMethods {
  /**
   * Makes a Picnic key pair.
   *
   * @param algorithm The parameter set.
   * @param extractable Whether the private key may be exported or wrapped. The public key always
   *   may.
   * @param usages `['sign', 'verify']` or `['sign']`.
   * @throws `SyntaxError` for other usages.
   * @throws `NotSupportedError` for an unknown set.
   * @throws `OperationError` if there is no backend, randomness or memory.
   * @throws `TypeError` for an argument of the wrong type.
   */
  generateKey(
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<KeyPair>;

  /**
   * Imports a Picnic JWK. It is a private key if it has `priv`.
   *
   * @param format `'jwk'`.
   * @param keyData A JWK of the type `AKP`.
   * @param algorithm The parameter set.
   * @param extractable Whether the key may be exported or wrapped.
   * @param usages `['sign']` for a private key, and `['verify']` or none for a public one.
   * @throws `DataError` if the key is damaged or of another set, or the JWK forbids the import.
   * @throws `SyntaxError` for usages that the key cannot have.
   * @throws `NotSupportedError` for an unknown set.
   * @throws `TypeError` for an argument of the wrong type.
   */
  importKey(
    format: 'jwk',
    keyData: PicnicJsonWebKey,
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<PlatformKey>;
  /**
   * Imports a Picnic key from bytes.
   *
   * @param format `spki` or `raw-public` for a public key, and any other for a private one.
   * @param keyData DER, a raw key, or a seed of 32 bytes.
   * @param algorithm The parameter set.
   * @param extractable Whether the key may be exported or wrapped.
   * @param usages `['sign']` for a private key, and `['verify']` or none for a public one.
   * @throws `DataError` if the key is damaged or of another set.
   * @throws `SyntaxError` for usages that the key cannot have.
   * @throws `NotSupportedError` for an unknown set or format.
   * @throws `TypeError` for an argument of the wrong type.
   */
  importKey(
    format: Exclude<PicnicKeyFormat, 'jwk'>,
    keyData: Bytes,
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<PlatformKey>;

  /**
   * Exports a key as a JWK.
   *
   * @param format `'jwk'`.
   * @param key A public or a private key.
   * @throws `InvalidAccessError` if the key is not extractable.
   */
  exportKey(format: 'jwk', key: PlatformKey): Promise<PlatformJsonWebKey>;
  /**
   * Exports a key as bytes.
   *
   * @param format `spki` or `raw-public` for a public key, and `pkcs8` or `raw-private` for a
   *   private one.
   * @param key The key to export.
   * @throws `InvalidAccessError` if the key is not extractable, or the format is for the other
   *   type.
   * @throws `NotSupportedError` for another format, such as `raw`.
   */
  exportKey(
    format: Exclude<PicnicKeyFormat, 'jwk' | 'raw-seed'>,
    key: PlatformKey,
  ): Promise<ArrayBuffer>;

  /**
   * Signs a message.
   *
   * @param algorithm The key's parameter set, alone or with a `context`.
   * @param key A private key with the usage `sign`.
   * @param data The message.
   * @throws `InvalidAccessError` for a key of another set or type, or without the usage.
   * @throws `OperationError` for a context over 255 bytes, or if the runtime cannot do the work.
   * @throws `NotSupportedError` for an unknown set.
   * @throws `TypeError` for an argument of the wrong type.
   */
  sign(
    algorithm: ParameterSetName | PicnicSignParams,
    key: PlatformKey,
    data: Bytes,
  ): Promise<ArrayBuffer>;
  /**
   * Whether the signature is valid. A malformed signature is `false`.
   *
   * @param algorithm The key's parameter set, alone or with a `context`.
   * @param key A public key with the usage `verify`.
   * @param signature What `sign` gave.
   * @param data The message.
   * @throws `InvalidAccessError` for a key of another set or type, or without the usage.
   * @throws `OperationError` for a context over 255 bytes, or if the runtime cannot do the work.
   * @throws `NotSupportedError` for an unknown set.
   * @throws `TypeError` for an argument of the wrong type.
   */
  verify(
    algorithm: ParameterSetName | PicnicSignParams,
    key: PlatformKey,
    signature: Bytes,
    data: Bytes,
  ): Promise<boolean>;

  /**
   * Exports a key and encrypts it. This is how to store a private key, which cannot be cloned.
   *
   * @param format As for `exportKey`. With AES-KW use `jwk`, which is padded.
   * @param key An extractable key.
   * @param wrappingKey A key of the platform, with the usage `wrapKey`.
   * @param wrapAlgorithm Any wrapping algorithm of the platform.
   * @throws `InvalidAccessError` if either key does not allow it.
   * @throws `OperationError` if the encryption fails.
   * @throws `NotSupportedError` for an unknown format or algorithm.
   */
  wrapKey(
    format: Exclude<PicnicKeyFormat, 'raw-seed'>,
    key: PlatformKey,
    wrappingKey: PlatformKey,
    wrapAlgorithm: PlatformAlgorithm,
  ): Promise<ArrayBuffer>;
  /**
   * Decrypts a Picnic key and imports it.
   *
   * @param format The format that the key was wrapped in.
   * @param wrappedKey What `wrapKey` gave.
   * @param unwrappingKey A key of the platform, with the usage `unwrapKey`.
   * @param unwrapAlgorithm The algorithm that it was wrapped with.
   * @param algorithm The parameter set.
   * @param extractable Whether the key may be exported or wrapped.
   * @param usages `['sign']` for a private key, and `['verify']` or none for a public one.
   * @throws `OperationError` if the decryption fails.
   * @throws `InvalidAccessError` if the unwrapping key does not allow it.
   * @throws `DataError`, `SyntaxError`, `NotSupportedError` or `TypeError`, as `importKey` does.
   */
  unwrapKey(
    format: PicnicKeyFormat,
    wrappedKey: Bytes,
    unwrappingKey: PlatformKey,
    unwrapAlgorithm: PlatformAlgorithm,
    algorithm: PicnicAlgorithm,
    extractable: boolean,
    usages: readonly PicnicKeyUsage[],
  ): Promise<PlatformKey>;

  /**
   * The public key of a private key, even of one that is not extractable.
   *
   * @param key The private key.
   * @param usages For Picnic, `['verify']` or none.
   * @throws `InvalidAccessError` if the key is public.
   * @throws `SyntaxError` for other usages.
   */
  getPublicKey(key: PlatformKey, usages: readonly string[]): Promise<PlatformKey>;

  /**
   * Whether an operation is available for an algorithm. This is the proposed static method
   * `SubtleCrypto.supports`, offered here so that it needs no `install()`.
   *
   * @param operation The name of a method, such as `sign`.
   * @param algorithm Picnic's or the platform's.
   * @param lengthOrAlgorithm The length to derive, or the algorithm of the key to derive or wrap.
   */
  supports<Algorithm extends string | { name: string }, Other extends string | { name: string }>(
    operation: string,
    algorithm: Algorithm,
    lengthOrAlgorithm?: number | null | Other,
  ): boolean;
}

/** Restated, because in an intersection the DOM's catch-all overload comes first and hides these. */
interface PlatformGenerators {
  /**
   * Makes a key pair of one of the platform's algorithms.
   *
   * @param algorithm Its name and parameters.
   * @param extractable Whether the key may be exported or wrapped.
   * @param usages What it may do.
   * @throws Whatever the platform's `generateKey` rejects with.
   */
  generateKey(
    algorithm: { name: string } & (
      | { namedCurve: string }
      | { modulusLength: number; publicExponent: Uint8Array; hash: Hash }
    ),
    extractable: boolean,
    usages: Readonly<PlatformKey['usages']>,
  ): Promise<KeyPair>;
  /**
   * Makes a secret key of one of the platform's algorithms.
   *
   * @param algorithm Its name and parameters.
   * @param extractable Whether the key may be exported or wrapped.
   * @param usages What it may do.
   * @throws Whatever the platform's `generateKey` rejects with.
   */
  generateKey(
    algorithm: { name: string } & ({ length: number } | { hash: Hash }),
    extractable: boolean,
    usages: Readonly<PlatformKey['usages']>,
  ): Promise<PlatformKey>;
}

/** The platform's `SubtleCrypto`, with overloads for Picnic. */
export type PicnicSubtleCrypto = PicnicMethods & PlatformGenerators & PlatformSubtle;
/** The platform's `Crypto`, with a `subtle` that knows Picnic. */
export type PicnicCrypto = Omit<PlatformCrypto, 'subtle'> & { readonly subtle: PicnicSubtleCrypto };
