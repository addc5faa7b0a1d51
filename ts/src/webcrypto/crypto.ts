import { createMethods } from './methods.ts';
import { createPlatform, methodOf } from './platform.ts';
import type { PicnicCrypto, PicnicSubtleCrypto } from './types.ts';

const cryptoAtImport = globalThis.crypto;

/** `crypto.subtle` with the Picnic sets added. */
export const subtle = overlay(
  createMethods(createPlatform((name) => methodOf(platformCrypto()?.subtle, name))),
  () => platformCrypto()?.subtle,
) as PicnicSubtleCrypto;

/** The platform's `crypto`, with `subtle` replaced. */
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
