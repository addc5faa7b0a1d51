import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { chooseEngine, fastestEngine } from '../engine/choose.ts';
import type { BackendName, WasmModule } from '../engine/engine.ts';
import type { ParameterSetName } from '../parameter-sets.ts';
import { fingerprintWith } from './fingerprint.ts';
import { getPublicKeyWith, type KeygenOptions, type KeyPair, keygenWith } from './keygen.ts';
import { type SignOptions, signWith } from './sign.ts';
import { type VerifyOptions, verifyWith } from './verify.ts';

/** A parameter set's name. Editors suggest the usual spellings, and others still compile. */
type AnySpelling = ParameterSetName | (string & {});

/** Which backend to load. The default is the fastest that loads. */
export interface PicnicOptions {
  /** The backend to use. One asked for by name never falls back to another. */
  backend?: BackendName | undefined;
  /** A module to use instead, compiled from `picnic-pq/wasm/picnic-simd.wasm` or `picnic-scalar.wasm`. */
  module?: WasmModule | undefined;
}

/** The top-level functions, bound to one backend. */
export interface Picnic {
  /** The backend that was loaded. */
  readonly backend: BackendName;
  /** The top-level `keygen`, on this backend. */
  readonly keygen: typeof keygen;
  /** The top-level `getPublicKey`, on this backend. */
  readonly getPublicKey: typeof getPublicKey;
  /** The top-level `sign`, on this backend. */
  readonly sign: typeof sign;
  /** The top-level `verify`, on this backend. */
  readonly verify: typeof verify;
}

/**
 * Makes a key pair.
 *
 * @param set A name from `parameterSets`, in any letter case and with `_` for `-`. The default is
 *   `picnic-L1-FS`.
 * @param options A `seed` of 32 secret bytes, to derive the keys from in place of fresh randomness.
 * @throws `ERR_INVALID_ARGUMENT` for an unknown set or option, or a seed that is not 32 bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 *
 * const { secretKey, publicKey } = keygen('picnic-L1-FS');
 * [secretKey.length, publicKey.length]; // => [49, 33]
 * ```
 */
export function keygen(set?: AnySpelling, options?: KeygenOptions): KeyPair {
  return keygenWith(fastestEngine(), set, options);
}

/**
 * The public key of a secret key, after checking that the two belong together.
 *
 * @param secretKey The raw key.
 * @throws `ERR_INVALID_KEY` if the key is malformed or public, or its halves do not match.
 * @throws `ERR_INVALID_ARGUMENT` if it is not bytes.
 * @example
 * ```js
 * import { getPublicKey, keygen } from 'picnic-pq';
 *
 * const { secretKey, publicKey } = keygen();
 * getPublicKey(secretKey); // => publicKey
 * ```
 */
export function getPublicKey(secretKey: Bytes): FreshBytes {
  return getPublicKeyWith(fastestEngine(), secretKey);
}

/**
 * Signs a message. Pass a `context` whenever someone else chooses the bytes.
 *
 * @param message Bytes of any length.
 * @param secretKey The raw key, which names the parameter set.
 * @param options The `context`, and `extraEntropy` to replace the fresh random bytes.
 * @returns The signature, of up to the set's `maxSignature` bytes.
 * @throws `ERR_INVALID_KEY` if the key is malformed or public, or its halves do not match.
 * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
 * @example
 * ```js
 * import { keygen, sign, verify } from 'picnic-pq';
 *
 * const { secretKey, publicKey } = keygen();
 * const message = new TextEncoder().encode('pay 10 to Alice');
 * const context = new TextEncoder().encode('example.com payment v1');
 * const signature = sign(message, secretKey, { context });
 * verify(signature, message, publicKey, { context }); // => true
 * ```
 */
export function sign(message: Bytes, secretKey: Bytes, options?: SignOptions): FreshBytes {
  return signWith(fastestEngine(), message, secretKey, options);
}

/**
 * Whether the signature is valid. A malformed signature is `false`; a malformed key throws.
 *
 * @param signature What `sign` gave.
 * @param message The bytes that were signed.
 * @param publicKey The signer's raw key.
 * @param options The `context`, if it was signed with one.
 * @throws `ERR_INVALID_KEY` if the key is malformed or secret.
 * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
 * @example
 * ```js
 * import { keygen, sign, verify } from 'picnic-pq';
 *
 * const { secretKey, publicKey } = keygen();
 * const message = new TextEncoder().encode('pay 10 to Alice');
 * const signature = sign(message, secretKey);
 * verify(signature, message, publicKey); // => true
 * verify(signature, message, keygen().publicKey); // => false
 * ```
 */
export function verify(
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  options?: VerifyOptions,
): boolean {
  return verifyWith(fastestEngine(), signature, message, publicKey, options);
}

/**
 * A name for a public key, short enough to compare by eye.
 *
 * @param publicKey The raw key.
 * @returns The first 32 bytes of the key's SHAKE256 hash, in hex.
 * @throws `ERR_INVALID_KEY` if the key is malformed or secret.
 * @throws `ERR_INVALID_ARGUMENT` if it is not bytes.
 * @example
 * ```js
 * import { fingerprint, keygen } from 'picnic-pq';
 *
 * fingerprint(keygen().publicKey).length; // => 64
 * ```
 */
export function fingerprint(publicKey: Bytes): string {
  return fingerprintWith(fastestEngine(), publicKey);
}

/**
 * Loads a backend now and binds the functions to it.
 *
 * @param options A `backend` by name, or a `module` that you compiled, as for a browser without
 *   SIMD.
 * @throws `ERR_BACKEND_UNAVAILABLE` if the backend does not load here.
 * @throws `ERR_INVALID_ARGUMENT` for an unknown backend or option, or a module that does not fit.
 * @throws `ERR_OUT_OF_MEMORY` if there is no room to load it.
 * @example
 * ```js
 * import { createPicnic } from 'picnic-pq';
 *
 * const { backend, keygen, sign, verify } = createPicnic({ backend: 'wasm-simd' });
 * const { secretKey, publicKey } = keygen();
 * const message = new TextEncoder().encode('pay 10 to Alice');
 * verify(sign(message, secretKey), message, publicKey); // => true
 * backend; // => 'wasm-simd'
 * ```
 */
export function createPicnic(options: PicnicOptions = {}): Picnic {
  const { backend, module } = checkOptions(options, ['backend', 'module']);
  const engine = chooseEngine(backend, module);
  return {
    backend: engine.backend,
    keygen: keygenWith.bind(undefined, engine),
    getPublicKey: getPublicKeyWith.bind(undefined, engine),
    sign: (signWith<FreshBytes>).bind(undefined, engine),
    verify: (verifyWith<boolean>).bind(undefined, engine),
  };
}
