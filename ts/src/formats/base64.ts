/**
 * Base64 as files have it, through `atob` and `btoa`. Unlike a strict library, `atob` passes over
 * white space at no cost, and the result goes straight into memory that is fit for a secret key.
 */

import { allocate, type FreshBytes, latin1 } from '../arguments/bytes.ts';
import { isErrorNamed } from '../errors.ts';

export function toBase64(bytes: Uint8Array): string {
  return btoa(latin1(bytes));
}

export function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Undefined if the text is not base64. */
export function fromBase64(text: string): FreshBytes | undefined {
  let binary: string;
  try {
    binary = atob(text);
  } catch (error) {
    if (isErrorNamed(error, 'InvalidCharacterError')) {
      return undefined;
    }
    throw error;
  }
  const bytes = allocate(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}

export function fromBase64Url(text: string): FreshBytes | undefined {
  return fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));
}
