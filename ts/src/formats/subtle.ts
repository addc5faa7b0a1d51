import { backendUnavailable } from '../errors.ts';

// Derived from the global, so that they compile with the DOM's types and with Node's alone.
export type PlatformCrypto = typeof globalThis.crypto;
export type PlatformSubtle = PlatformCrypto['subtle'];
export type PlatformKey = Parameters<PlatformSubtle['sign']>[1];

export function platformSubtle(): PlatformSubtle {
  const subtle = globalThis.crypto?.subtle;
  if (!subtle) {
    throw backendUnavailable(
      'This needs crypto.subtle, which a page has only over HTTPS or on localhost.',
    );
  }
  return subtle;
}
