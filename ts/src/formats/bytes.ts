/** Comparing public bytes, and the plain ways between bytes and text. */

import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { backendUnavailable, isErrorNamed } from '../errors.ts';

// Its errors have no code, so the digits must have been checked.
export { hexToBytes as fromHex } from '@noble/hashes/utils.js';

/** Stops at the first difference, so it is not for secrets. */
export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a[at] !== b[at]) {
      return (a[at] as number) - (b[at] as number);
    }
  }
  return a.length - b.length;
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && compareBytes(a, b) === 0;
}

/** Tab, line feed, carriage return and space: what an editor or a shell adds to a file's end. */
export function isWhiteSpace(bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte !== 0x09 && byte !== 0x0a && byte !== 0x0d && byte !== 0x20) {
      return false;
    }
  }
  return true;
}

/** Highest first, and no more than it needs. */
export function bytesOfNumber(value: number): number[] {
  return value < 256 ? [value] : [...bytesOfNumber(Math.floor(value / 256)), value % 256];
}

/** The text of a file: UTF-8, unless a byte order mark says that it is UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  if (typeof TextDecoder === 'undefined') {
    throw backendUnavailable(
      "There is no TextDecoder here, as in Jest's jsdom. Pass text as a string.",
    );
  }
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
}

/** Undefined unless it is UTF-8. A byte order mark stays, as a character. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (error) {
    if (isErrorNamed(error, 'TypeError')) {
      return undefined;
    }
    throw error;
  }
}

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
