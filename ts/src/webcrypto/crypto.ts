import { createMethods } from './methods.ts';
import { createPlatform, methodOf } from './platform.ts';
import type { PicnicCrypto, PicnicSubtleCrypto } from './types.ts';

const cryptoAtImport = globalThis.crypto;

/**
 * `crypto.subtle` with the Picnic sets added. Every other algorithm goes to the platform. Errors
 * have Web Crypto's names, and a `PicnicError` behind one is its `cause`.
 *
 * @example
 * ```js
 * import { subtle } from 'picnic-pq/webcrypto';
 *
 * const name = 'picnic-L1-FS';
 * const { privateKey, publicKey } = await subtle.generateKey(name, false, ['sign', 'verify']);
 * const data = new TextEncoder().encode('2 baskets');
 * const signature = await subtle.sign(name, privateKey, data);
 * await subtle.verify(name, publicKey, signature, data); // => true
 * ```
 */
export const subtle = overlay(
  createMethods(createPlatform((name) => methodOf(platformCrypto()?.subtle, name))),
  () => platformCrypto()?.subtle,
) as PicnicSubtleCrypto;

/**
 * The platform's `crypto`, with a `subtle` that knows Picnic. The global one is left as it is.
 *
 * @example
 * ```js
 * import { crypto } from 'picnic-pq/webcrypto';
 *
 * const seed = crypto.getRandomValues(new Uint8Array(32));
 * const key = await crypto.subtle.importKey('raw-seed', seed, 'picnic-L1-FS', false, ['sign']);
 * key.type; // => 'private'
 * ```
 */
export const crypto = overlay({ subtle }, platformCrypto) as PicnicCrypto;

/** A program may make our `crypto` the global one, which must not then call itself. */
function platformCrypto(): Crypto | undefined {
  return globalThis.crypto === crypto ? cryptoAtImport : globalThis.crypto;
}

/** Has the members of `own`, and behind them whatever the platform's object has, now or later. */
function overlay(own: object, behind: () => object | undefined): unknown {
  return new Proxy(own, {
    has: (_, name) => name in own || name in (behind() ?? {}),
    get(_, name) {
      const owner = Object.hasOwn(own, name) ? own : (behind() ?? own);
      const value = Reflect.get(owner, name);
      // The platform's methods refuse any other `this`.
      const needsOwner = owner !== own && typeof value === 'function' && name !== 'constructor';
      return needsOwner ? value.bind(owner) : value;
    },
  });
}
