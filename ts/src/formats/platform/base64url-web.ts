import { fromBase64Url, toBase64Url } from '../base64.ts';

export const encodePart = toBase64Url;

export function decodePart(text: string): Uint8Array | undefined {
  const bytes = /[^\w-]/.test(text) ? undefined : fromBase64Url(text);
  // Only the last, short group of digits can have spare bits.
  const lastGroup = bytes?.subarray(bytes.length - (bytes.length % 3));
  return lastGroup && text.endsWith(toBase64Url(lastGroup)) ? bytes : undefined;
}
