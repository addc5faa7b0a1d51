/**
 * The text in which pages carry a module. It gzips about as well as the bytes themselves, since a
 * repeat in them stays a repeat, and most are one character. scripts/build/encode-dense.ts writes it.
 *
 * A character is a digit, counted from `FIRST_CODE`. The text starts with a table of the commonest
 * bytes, and a digit below `TABLE_BYTES` stands for that entry. Any other is followed by a second
 * digit, and the two spell a byte in base `RADIX`.
 */

/** After the quotes, `$` and `!`, which mean something to tools that paste a script into a page. */
export const FIRST_CODE = 0x28;
export const TABLE_BYTES = 83;
export const RADIX = 64;

export function decodeDense(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; ) {
    const digit = text.charCodeAt(at++) - FIRST_CODE;
    bytes[length++] =
      digit < TABLE_BYTES
        ? (bytes[digit] as number)
        : RADIX * (digit - TABLE_BYTES) + text.charCodeAt(at++) - FIRST_CODE;
  }
  return bytes.subarray(TABLE_BYTES, length);
}
