import { failure } from './failures.ts';
import { handleOf } from './key.ts';

export type Method = (...args: unknown[]) => unknown;

/** Where calls go that are not about Picnic. */
export interface Platform {
  /** The method of `crypto.subtle` with this name, or the static `supports`, if there is one. */
  find(name: string): Method | undefined;
  /** Throws a `NotSupportedError` if there is none. */
  call(name: string, args: unknown[]): unknown;
}

/** The public half of such a pair has no usages, so every operation refuses it. */
const USELESS_KEY = [{ name: 'ECDH', namedCurve: 'P-256' }, false, ['deriveBits']];

export function createPlatform(find: Platform['find']): Platform {
  function call(name: string, args: unknown[]): unknown {
    const method = find(name);
    if (!method) {
      throw failure(
        'NotSupportedError',
        `This call needs the platform's own crypto.subtle.${name}, which is missing.`,
      );
    }
    return args.some(handleOf) ? callWithStandIn(method, args) : method(...args);
  }

  /** The platform would say that a Picnic key is no key. It is one, but of the wrong algorithm. */
  async function callWithStandIn(method: Method, args: unknown[]): Promise<unknown> {
    const { publicKey } = (await call('generateKey', USELESS_KEY)) as CryptoKeyPair;
    return method(...args.map((argument) => (handleOf(argument) ? publicKey : argument)));
  }

  return { find, call };
}

/** The method as it is now, bound to its owner. */
export function methodOf(subtle: SubtleCrypto | undefined, name: string): Method | undefined {
  const owner = name === 'supports' ? subtle?.constructor : subtle;
  return (owner as Record<string, Method> | undefined)?.[name]?.bind(owner);
}
