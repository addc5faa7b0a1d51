/**
 * Number-theoretic transforms and the schemes built on them. For study.
 *
 * @module picnic-pq/lattice
 */

import { checkOptions } from '../arguments/options.ts';
import type { BackendName, LatticeEngine } from '../engine/engine.ts';
import type { PicnicOptions } from '../operations/picnic.ts';
import { bindBcns } from './bcns.ts';
import { chooseEngine, fastestEngine } from './choose.ts';
import { bindNewHope } from './newhope.ts';
import { createNttOn, type Ntt, type NttOptions } from './ntt/index.ts';
import { bindBatches } from './swifftx/batch.ts';
import { bindHashes } from './swifftx/hash.ts';

export { PicnicError, type PicnicErrorCode } from '../errors.ts';
export type { Bcns, BcnsEncapsulateOptions, BcnsKeygenOptions } from './bcns.ts';
export { availableBackends } from './choose.ts';
export type { NewHope, NewHopeLengths } from './newhope.ts';
export type { Coefficients, Ntt, NttOptions, NttReduction } from './ntt/index.ts';
export type { SwifftOptions } from './swifftx/batch.ts';
export type { SwifftxDigestOptions, SwifftxHash, SwifftxOptions } from './swifftx/hash.ts';

/** All of this entry, on one backend. */
export interface Lattice {
  /** The backend that was loaded. */
  readonly backend: BackendName;
  /** The top-level `createNtt`, on this backend. */
  readonly createNtt: typeof createNtt;
  /** The top-level `newhope512`, on this backend. */
  readonly newhope512: typeof newhope512;
  /** The top-level `newhope1024`, on this backend. */
  readonly newhope1024: typeof newhope1024;
  /** The top-level `newhope512cpa`, on this backend. */
  readonly newhope512cpa: typeof newhope512cpa;
  /** The top-level `newhope1024cpa`, on this backend. */
  readonly newhope1024cpa: typeof newhope1024cpa;
  /** The top-level `bcns`, on this backend. */
  readonly bcns: typeof bcns;
  /** The top-level `swifft`, on this backend. */
  readonly swifft: typeof swifft;
  /** The top-level `swifftx`, on this backend. */
  readonly swifftx: typeof swifftx;
  /** The top-level `createSwifftx`, on this backend. */
  readonly createSwifftx: typeof createSwifftx;
  /** The top-level `swifftxCompress`, on this backend. */
  readonly swifftxCompress: typeof swifftxCompress;
}

/**
 * Loads a backend now and binds all of this entry to it.
 *
 * @param options A `backend` by name, or a `module` compiled from a `picnic-lattice-` file under
 *   `picnic-pq/wasm/`.
 * @throws `ERR_BACKEND_UNAVAILABLE` if the backend does not load here.
 * @throws `ERR_INVALID_ARGUMENT` for an unknown backend or option, or a module that does not fit.
 * @throws `ERR_OUT_OF_MEMORY` if there is no room to load it.
 * @example
 * ```js
 * import { createLattice, swifftx } from 'picnic-pq/lattice';
 *
 * const lattice = createLattice({ backend: 'wasm-simd' });
 * const message = new TextEncoder().encode('Hello');
 * lattice.swifftx(message); // => swifftx(message)
 * ```
 */
export function createLattice(options: PicnicOptions = {}): Lattice {
  const { backend, module } = checkOptions(options, ['backend', 'module']);
  const engine = chooseEngine(backend, module);
  return { backend: engine.backend, ...bindAll(() => engine) };
}

/** `engine` is first called when there is work for it, so that importing this entry loads nothing. */
function bindAll(engine: () => LatticeEngine) {
  return {
    createNtt: (options: NttOptions): Ntt => createNttOn(engine(), options),
    bcns: bindBcns(engine),
    ...bindNewHope(engine),
    ...bindBatches(engine),
    ...bindHashes(engine),
  };
}

const fastest = bindAll(fastestEngine);

/**
 * Prepares the transforms for one size and prime. Keep the result: it holds their tables.
 *
 * @param options `n` and `q`, and optionally `root` and `reduction`.
 * @throws `ERR_INVALID_ARGUMENT` unless n is a power of two, q is a prime below 2^31, 2n divides
 *   q - 1, and the other options are sound.
 * @example
 * ```js
 * import { createNtt } from 'picnic-pq/lattice';
 *
 * const ntt = createNtt({ n: 4, q: 17 });
 * // (1 + 2X + 3X^2 + 4X^3) times X, where X^4 is -1.
 * ntt.multiply([1, 2, 3, 4], [0, 1, 0, 0]); // => Uint32Array.of(13, 1, 2, 3)
 * ```
 */
export const createNtt = fastest.createNtt;

/**
 * NewHope's CCA key encapsulation with n = 512, whose key pairs may be reused. For study.
 *
 * @example
 * ```js
 * import { newhope512 } from 'picnic-pq/lattice';
 *
 * const { secretKey, publicKey } = newhope512.keygen();
 * const { cipherText, sharedSecret } = newhope512.encapsulate(publicKey);
 * newhope512.decapsulate(cipherText, secretKey); // => sharedSecret
 * ```
 */
export const newhope512 = fastest.newhope512;

/**
 * NewHope's CCA key encapsulation with n = 1024, whose key pairs may be reused. For study.
 *
 * @example
 * ```js
 * import { newhope1024 } from 'picnic-pq/lattice';
 *
 * const { secretKey, publicKey } = newhope1024.keygen();
 * const { cipherText, sharedSecret } = newhope1024.encapsulate(publicKey);
 * newhope1024.decapsulate(cipherText, secretKey); // => sharedSecret
 * ```
 */
export const newhope1024 = fastest.newhope1024;

/**
 * NewHope's CPA key encapsulation with n = 512. For study. Never reuse a key pair: chosen
 * ciphertexts reveal its secret key.
 *
 * @example
 * ```js
 * import { newhope512cpa } from 'picnic-pq/lattice';
 *
 * const { secretKey, publicKey } = newhope512cpa.keygen();
 * const { cipherText, sharedSecret } = newhope512cpa.encapsulate(publicKey);
 * newhope512cpa.decapsulate(cipherText, secretKey); // => sharedSecret
 * ```
 */
export const newhope512cpa = fastest.newhope512cpa;

/**
 * NewHope's CPA key encapsulation with n = 1024. For study. Never reuse a key pair: chosen
 * ciphertexts reveal its secret key.
 *
 * @example
 * ```js
 * import { newhope1024cpa } from 'picnic-pq/lattice';
 *
 * const { secretKey, publicKey } = newhope1024cpa.keygen();
 * const { cipherText, sharedSecret } = newhope1024cpa.encapsulate(publicKey);
 * newhope1024cpa.decapsulate(cipherText, secretKey); // => sharedSecret
 * ```
 */
export const newhope1024cpa = fastest.newhope1024cpa;

/**
 * The ring-LWE key exchange of Bos, Costello, Naehrig and Stebila. For study. A key pair is for
 * one exchange, and nothing is authenticated.
 *
 * @example
 * ```js
 * import { bcns } from 'picnic-pq/lattice';
 *
 * const { secretKey, publicKey } = bcns.keygen();
 * const { cipherText, sharedSecret } = bcns.encapsulate(publicKey);
 * bcns.decapsulate(cipherText, secretKey); // => sharedSecret
 * ```
 */
export const bcns = fastest.bcns;

/**
 * SWIFFT of each block. It is linear, so it is no general-purpose hash, and it is not
 * constant-time.
 *
 * @param blocks Any number of 256-byte blocks, end to end.
 * @param options The `matrix` that is the key, and the form of the `output`.
 * @returns For each block, 65 bytes or 64 elements.
 * @throws `ERR_INVALID_ARGUMENT` for any other length, or a bad or unknown option.
 * @example
 * ```js
 * import { swifft } from 'picnic-pq/lattice';
 *
 * swifft(new Uint8Array(256), { output: 'elements' }); // => new Uint16Array(64)
 * ```
 */
export const swifft = fastest.swifft;

/**
 * The SWIFFTX hash. It is not constant-time, so do not hash keys or passwords.
 *
 * @param data The message.
 * @param options The digest's size in `bits` (256 by default), the `salt` and `unusedBits`.
 * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
 * @example
 * ```js
 * import { swifftx } from 'picnic-pq/lattice';
 *
 * swifftx(new TextEncoder().encode('Hello'), { bits: 512 }).length; // => 64
 * ```
 */
export const swifftx = fastest.swifftx;

/**
 * Starts a SWIFFTX hash, for a message that comes in pieces. It is not constant-time.
 *
 * @param options The digest's size in `bits` (256 by default), and the `salt`.
 * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
 * @example
 * ```js
 * import { createSwifftx, swifftx } from 'picnic-pq/lattice';
 *
 * const hash = createSwifftx().update(Uint8Array.of(1, 2)).update(Uint8Array.of(3));
 * hash.digest(); // => swifftx(Uint8Array.of(1, 2, 3))
 * ```
 */
export const createSwifftx = fastest.createSwifftx;

/**
 * SWIFFTX's compression function. It is not constant-time.
 *
 * @param blocks Any number of 256-byte blocks, end to end.
 * @returns 65 bytes for each block.
 * @throws `ERR_INVALID_ARGUMENT` for any other length.
 * @example
 * ```js
 * import { swifftxCompress } from 'picnic-pq/lattice';
 *
 * swifftxCompress(new Uint8Array(2 * 256)).length; // => 2 * 65
 * ```
 */
export const swifftxCompress = fastest.swifftxCompress;
