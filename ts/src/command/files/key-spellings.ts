/**
 * Text that may spell a key, and so must be neither printed nor left beside an encrypted one. Unlike
 * `identify`, this errs towards yes: a key counts even if it is damaged, or amid other text.
 */

import { getPublicKey, PicnicError } from '../../index.ts';
import { schemeWithId } from '../../parameter-sets.ts';

const KEY_MARKERS = [
  /(BEGIN|END) [A-Z0-9 ]{0,40}KEY/,
  /["'](kty|priv)\\?["']\s*:/,
  /PuTTY-User-Key-File|AGE-SECRET-KEY-|openssh-key-v1/,
];

/** These match the first bytes, in hex. */
const DER_SEQUENCE = '30(?:[0-7].|80|81..|82....|83......)';
const KEY_OPENINGS = [
  // A version or a modulus: PKCS #1, #8 and #12, and SEC 1.
  new RegExp(`^${DER_SEQUENCE}02(?:01|8[12])`),
  // An algorithm: a public key, or an encrypted one.
  new RegExp(`^${DER_SEQUENCE}${DER_SEQUENCE}06`),
  // Java's key stores.
  /^(?:feedfeed|cececece)/,
];
const OPENING_BYTES = 16;

/** Enough for the longest raw key in hex, in quoted lines. */
const MAX_RAW_KEY_CHARACTERS = 400;

const ENCODINGS = [
  { encoding: 'base64', word: /[\w+/-]{16,}/g, digits: /^[\w+/-]*/ },
  { encoding: 'hex', word: /[\da-f]{16,}/gi, digits: /^[\da-f]*/i },
] as const;

/** Decoding every word of a long list of hashes would take seconds. */
const SEARCHED_CHARACTERS = 2 ** 18;

/** A key as JSON or a console prints it, with or without the index of each byte. */
const DECIMAL_BYTES = /(?:(?:"\d\d?": ?)?\d{1,3}(?:\s*,\s*|(?=\s*[\]}])|$)){33,97}/g;
const LINE_BREAK = /(?:[\r\n]|\\[rn])[\s>#]*/g;
const SPACED_HEX_BYTE = /\b([\da-f]{2})[\s:]{1,8}(?=[\da-f]{2}\b)/gi;
const PEM_BLOCK = /-----BEGIN [A-Z0-9 ]{1,40}-----\s*([\w+/]{16})[^-]*/g;

export function mightSpellKey(text: string): boolean {
  // Only a block's opening counts, since a later line of a certificate may start with its key.
  const words = text
    .slice(0, SEARCHED_CHARACTERS)
    .replace(PEM_BLOCK, ' $1 ')
    .replace(SPACED_HEX_BYTE, '$1');
  return (
    hasKeyMarker(text) ||
    ENCODINGS.some((encoding) => hasEncodedKey(words, encoding)) ||
    hasDecimalKey(text.slice(0, SEARCHED_CHARACTERS))
  );
}

function hasDecimalKey(text: string): boolean {
  return (text.match(DECIMAL_BYTES) ?? []).some((list) => {
    const bytes = Buffer.from(
      list
        .replace(/"\d+":/g, '')
        .split(',')
        .map(Number),
    );
    try {
      return startsWithRawKey(bytes);
    } finally {
      bytes.fill(0);
    }
  });
}

function hasKeyMarker(text: string): boolean {
  return KEY_MARKERS.some((marker) => marker.test(text));
}

function hasEncodedKey(
  text: string,
  { encoding, word, digits }: (typeof ENCODINGS)[number],
): boolean {
  for (const { index } of text.matchAll(word)) {
    const joinedLines = text.slice(index, index + MAX_RAW_KEY_CHARACTERS).replace(LINE_BREAK, '');
    const bytes = Buffer.from(digits.exec(joinedLines)?.[0] ?? '', encoding);
    try {
      if (startsLikeKey(bytes) || hasKeyMarker(bytes.toString('latin1'))) {
        return true;
      }
    } finally {
      bytes.fill(0);
    }
  }
  return false;
}

function startsLikeKey(bytes: Buffer): boolean {
  const opening = bytes.toString('hex', 0, OPENING_BYTES);
  return KEY_OPENINGS.some((pattern) => pattern.test(opening)) || startsWithRawKey(bytes);
}

/** One in twenty hashes and raw signatures starts with a set's id, so that alone is not enough. */
function startsWithRawKey(bytes: Buffer): boolean {
  const lengths = schemeWithId(bytes[0])?.set.lengths;
  if (!lengths) {
    return false;
  }
  const endsAt = (length: number) =>
    bytes.length >= length && /^\s*$/.test(bytes.toString('latin1', length));
  return (
    endsAt(lengths.publicKey) ||
    endsAt(lengths.secretKey) ||
    isSoundSecretKey(bytes.subarray(0, lengths.secretKey))
  );
}

function isSoundSecretKey(bytes: Uint8Array): boolean {
  try {
    getPublicKey(bytes);
    return true;
  } catch (error) {
    if (error instanceof PicnicError && error.code === 'ERR_INVALID_KEY') {
      return false;
    }
    throw error;
  }
}
