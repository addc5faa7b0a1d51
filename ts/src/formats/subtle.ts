import { backendUnavailable } from '../errors.ts';

export function platformSubtle(): SubtleCrypto {
  const subtle = globalThis.crypto?.subtle;
  if (!subtle) {
    throw backendUnavailable(
      'This needs crypto.subtle, which a page has only over HTTPS or on localhost.',
    );
  }
  return subtle;
}
