import { backends } from '#modules/verify';
import type { Bytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import type { BackendName, VerifyingEngine, WasmModule } from '../engine/engine.ts';
import { loadFastest } from '../engine/loader.ts';
import { Instance } from '../engine/wasm/instance.ts';
import { verifyingHalf } from '../engine/wasm/verifying.ts';
import { fingerprintWith } from '../operations/fingerprint.ts';
import { type VerifyOptions, verifyWith } from '../operations/verify.ts';
import { once } from '../runtime/once.ts';

const builtInEngine = once(() => engineFrom(loadFastest(backends)));

/** Which module to verify with. */
export interface VerifierOptions {
  /**
   * A module to use instead, compiled from `picnic-pq/wasm/picnic-verify-simd.wasm` or
   * `picnic-verify-scalar.wasm`. One that `createPicnic` takes works too.
   */
  module?: WasmModule | undefined;
}

/** `verify`, bound to one module. */
export interface Verifier {
  /** Which build the module is: `'wasm-simd'` or `'wasm-scalar'`. */
  readonly backend: BackendName;
  /** The top-level `verify`, on this backend. */
  readonly verify: typeof verify;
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
 * import { keygen, sign } from 'picnic-pq';
 * import { verify } from 'picnic-pq/verify';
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
  return verifyWith(builtInEngine(), signature, message, publicKey, options);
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
 * import { keygen } from 'picnic-pq';
 * import { fingerprint } from 'picnic-pq/verify';
 *
 * fingerprint(keygen().publicKey).length; // => 64
 * ```
 */
export function fingerprint(publicKey: Bytes): string {
  return fingerprintWith(builtInEngine(), publicKey);
}

/**
 * Loads a module now and binds `verify` to it.
 *
 * @param options A `module` that you compiled, as for a browser without SIMD.
 * @throws `ERR_BACKEND_UNAVAILABLE` if WebAssembly is missing or forbidden.
 * @throws `ERR_INVALID_ARGUMENT` for an unknown option, or a module that does not fit.
 * @throws `ERR_OUT_OF_MEMORY` if there is no room to load it.
 * @example
 * ```js
 * import { keygen, sign } from 'picnic-pq';
 * import { createVerifier } from 'picnic-pq/verify';
 *
 * const { verify } = createVerifier();
 * const { secretKey, publicKey } = keygen();
 * const message = new TextEncoder().encode('pay 10 to Alice');
 * verify(sign(message, secretKey), message, publicKey); // => true
 * ```
 */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  const { module } = checkOptions(options, ['module']);
  const engine = module === undefined ? builtInEngine() : engineFrom(module);
  return { backend: engine.backend, verify: (verifyWith<boolean>).bind(undefined, engine) };
}

function engineFrom(module: WasmModule): VerifyingEngine {
  return verifyingHalf(new Instance(module));
}
