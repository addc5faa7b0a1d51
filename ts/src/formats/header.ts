export const SEQUENCE_TAG = 0x30;
export const SET_TAG = 0x31;

const CONSTRUCTED = 0x20;
const LONG_TAG = 0x1f;
const CONTINUES = 0x80;

export interface Header {
  readonly tag: number;
  readonly isConstructed: boolean;
  /** Where the contents start. They may run past the end of the input. */
  readonly start: number;
  readonly length: number;
}

/** Reads any bytes as a BER header, to size up input before the ASN.1 library sees it. */
export function headerAt(der: Uint8Array, at: number): Header {
  let start = at;
  const next = (): number => der[start++] ?? 0;
  const first = next();
  let tag = first & ~CONSTRUCTED;
  if ((first & LONG_TAG) === LONG_TAG) {
    tag = 0;
    for (let byte = CONTINUES; byte & CONTINUES; tag = 128 * tag + (byte % CONTINUES)) {
      byte = next();
    }
  }
  let length = next();
  if (length & CONTINUES) {
    const digits = Array.from({ length: length % CONTINUES }, next);
    length = digits.reduce((sum, digit) => 256 * sum + digit, 0);
  }
  return { tag, isConstructed: (first & CONSTRUCTED) !== 0, start, length };
}
