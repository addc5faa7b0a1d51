import { failure } from './failures.ts';

export type Method = (...args: unknown[]) => unknown;

/** Where calls go that are not about Picnic. */
export interface Platform {
  /** The method of `crypto.subtle` with this name, or the static `supports`, if there is one. */
  find(name: string): Method | undefined;
  /** Throws a `NotSupportedError` if there is none. */
  call(name: string, args: unknown[]): unknown;
}

export function createPlatform(find: Platform['find']): Platform {
  return {
    find,
    call(name, args) {
      const method = find(name);
      if (!method) {
        throw failure(
          'NotSupportedError',
          `This call needs the platform's own crypto.subtle.${name}, which is missing.`,
        );
      }
      return method(...args);
    },
  };
}

/** The method as it is now, bound to its owner. */
export function methodOf(subtle: SubtleCrypto | undefined, name: string): Method | undefined {
  const owner = name === 'supports' ? subtle?.constructor : subtle;
  return (owner as Record<string, Method> | undefined)?.[name]?.bind(owner);
}
