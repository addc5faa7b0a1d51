/** Decodes the simple types (X.690, section 8). Each function also checks the tag. */

import { ascii, join, latin1 } from '../../arguments/bytes.ts';
import { beyondLimit } from '../limits.ts';
import { checkDepth, type Reader, type Value } from './reader.ts';
import {
  BIT_STRING,
  BOOLEAN,
  CONSTRUCTED,
  GENERALIZED_TIME,
  INTEGER,
  OCTET_STRING,
  OID,
  UTC_TIME,
} from './tags.ts';

const MAX_NUMBER_BYTES = 128;
const CONTINUES = 0x80;
/** Below this, another digit of an arc still fits in a number. */
const MAX_SMALL_ARC = 2 ** 45;
const DIGIT_ZERO = 0x30;
const ZONE_UTC = 0x5a;
/** The calendar repeats after this. `Date.UTC` would take a year below 100 for one after 1900. */
const CYCLE = { years: 400, ms: 146_097 * 86_400_000 };
const FINE_TIME = /^(\d+)(?:\.(\d+))?Z$/;

export function readBoolean(value: Value, tag = BOOLEAN): boolean {
  const { contents } = value.expect(tag);
  if (contents.length !== 1 || (contents[0] !== 0 && contents[0] !== 0xff)) {
    throw value.damaged('a flag is neither true nor false');
  }
  return contents[0] !== 0;
}

/** A field of the type BOOLEAN DEFAULT FALSE. DER leaves out FALSE, but many CAs and TSAs write it. */
export function takeFlag(fields: Reader, tag = BOOLEAN): boolean {
  const flag = fields.optional(tag);
  return flag !== undefined && readBoolean(flag, tag);
}

/** In two's complement. It has one encoding, so equal integers have equal bytes. */
export function readInteger(value: Value, tag = INTEGER): Uint8Array {
  checkInteger(value.expect(tag));
  return numberBytes(value);
}

export function checkInteger(value: Value): void {
  const { contents } = value;
  if (contents.length === 0 || shortest(contents) !== contents) {
    throw value.damaged('an integer is padded or empty');
  }
}

/** An integer in two's complement, without padding. It is the same array if it had none. */
export function shortest(integer: Uint8Array): Uint8Array {
  let start = 0;
  const signOf = (byte: number) => (byte < 0x80 ? 0 : 0xff);
  while (start + 1 < integer.length && integer[start] === signOf(integer[start + 1] as number)) {
    start++;
  }
  return start === 0 ? integer : integer.subarray(start);
}

/** An integer that is not negative. Beyond 2^53 it is rounded, which no limit of ours notices. */
export function readCount(value: Value, tag = INTEGER): number {
  const digits = readInteger(value, tag);
  if ((digits[0] as number) >= 0x80) {
    throw value.damaged('a count is negative');
  }
  return digits.reduce((sum, digit) => 256 * sum + digit, 0);
}

/** In dotted decimal. An arc may be of any size, as a UUID under 2.25 is. */
export function readOid(value: Value, tag = OID): string {
  const digits = numberBytes(value.expect(tag));
  value.source.budget.spendText(digits.length);
  let text = '';
  let arc: number | bigint = 0;
  for (let at = 0; at < digits.length; at++) {
    const digit = digits[at] as number;
    if (digit >= CONTINUES && (at === digits.length - 1 || (digit === CONTINUES && arc === 0))) {
      throw value.damaged('an identifier is padded or cut short');
    }
    arc = withDigit(arc, digit % CONTINUES);
    if (digit < CONTINUES) {
      text = text === '' ? firstTwoArcs(arc) : `${text}.${arc}`;
      arc = 0;
    }
  }
  return text;
}

function withDigit(arc: number | bigint, digit: number): number | bigint {
  const isSmall = typeof arc === 'number' && arc < MAX_SMALL_ARC;
  return isSmall ? 128 * arc + digit : 128n * BigInt(arc) + BigInt(digit);
}

/** Section 8.19.4: they share one number. */
function firstTwoArcs(joined: number | bigint): string {
  if (typeof joined === 'bigint') {
    return `2.${joined - 80n}`;
  }
  const first = Math.min(2, Math.floor(joined / 40));
  return `${first}.${joined - 40 * first}`;
}

export function numberBytes(value: Value): Uint8Array {
  const { contents } = value;
  if (contents.length > MAX_NUMBER_BYTES) {
    throw beyondLimit(`${MAX_NUMBER_BYTES} bytes for a number or an identifier`);
  }
  if (contents.length === 0) {
    throw value.damaged('a number or an identifier is empty');
  }
  return contents;
}

/** Borrowed, unless BER has it in pieces, which are joined in a copy. */
export function readOctets(value: Value, tag = OCTET_STRING): Uint8Array {
  return value.tag === tag ? value.contents : joinPieces(value, tag, OCTET_STRING, readOctets);
}

/** A BIT STRING of whole bytes, as a key and a signature are. */
export function readWholeBits(value: Value): Uint8Array {
  if (value.tag !== BIT_STRING) {
    return joinPieces(value, BIT_STRING, BIT_STRING, readWholeBits);
  }
  const { contents } = value;
  if (contents[0] !== 0) {
    throw value.damaged('a key or a signature is not of whole bytes');
  }
  return contents.subarray(1);
}

/** A BIT STRING of any length. Its first bit is the top bit of the first byte. */
export function readBits(value: Value, tag = BIT_STRING): Uint8Array {
  const { contents } = value.expect(tag);
  const unused = contents[0] ?? Number.POSITIVE_INFINITY;
  const bytes = contents.subarray(1);
  // Section 11.2.1: the unused bits are zero.
  if (unused > (bytes.length === 0 ? 0 : 7) || (bytes.at(-1) ?? 0) % 2 ** unused !== 0) {
    throw value.damaged('a string of bits has wrong padding');
  }
  return bytes;
}

/** The names of the bits that are set. */
export function readFlags<Name>(value: Value, names: Readonly<Record<number, Name>>): Name[] {
  const bytes = readBits(value);
  const isSet = (bit: number) => (bytes[bit >> 3] ?? 0) & (0x80 >> (bit % 8));
  return Object.entries(names).flatMap(([bit, name]) => (isSet(Number(bit)) ? [name] : []));
}

/** Sections 8.6.4 and 8.7.3. A piece may itself be in pieces. */
function joinPieces(
  value: Value,
  tag: number,
  pieceTag: number,
  read: (piece: Value) => Uint8Array,
): Uint8Array {
  const pieces: Uint8Array[] = [];
  const collect = (whole: Value, expected: number, depth: number): void => {
    checkDepth(depth);
    const inPieces = value.source.rules === 'BER' ? expected | CONSTRUCTED : expected;
    for (const piece of whole.items(inPieces)) {
      if (piece.tag === pieceTag) {
        pieces.push(read(piece));
      } else {
        collect(piece, pieceTag, depth + 1);
      }
    }
  };
  collect(value, tag, 1);
  return join(pieces);
}

/** RFC 5280, section 4.1.2.5: in UTC, and in whole seconds. */
export function readTime(value: Value): Date {
  return timeOf(value, value.expect(value.tag === UTC_TIME ? UTC_TIME : GENERALIZED_TIME).contents);
}

function timeOf(value: Value, text: Uint8Array): Date {
  const isShort = value.tag === UTC_TIME;
  let at = 0;
  const twoDigits = (): number => 10 * digitOf(text[at++]) + digitOf(text[at++]);
  const first = twoDigits();
  const year = isShort ? first + (first < 50 ? 2000 : 1900) : 100 * first + twoDigits();
  const month = twoDigits() - 1;
  const [day, hour, minute, second] = [twoDigits(), twoDigits(), twoDigits(), twoDigits()];
  const time = new Date(Date.UTC(year + CYCLE.years, month, day, hour, minute, second) - CYCLE.ms);
  // A day such as 30 February has rolled over into another month.
  const exists = time.getUTCMonth() === month && hour < 24 && minute < 60 && second < 60;
  if (!exists || text[at] !== ZONE_UTC || text.length !== at + 1) {
    throw value.damaged('a time is malformed');
  }
  return time;
}

/** RFC 3161, section 2.4.2: a time-stamp's time may have a fraction of a second. */
export function readFineTime(value: Value): Date {
  const [, seconds = '', fraction = ''] = FINE_TIME.exec(latin1(numberBytes(value))) ?? [];
  const time = timeOf(value.expect(GENERALIZED_TIME), ascii(`${seconds}Z`));
  time.setUTCMilliseconds(Number(fraction.padEnd(3, '0').slice(0, 3)));
  return time;
}

function digitOf(code = 0): number {
  return code >= DIGIT_ZERO && code < DIGIT_ZERO + 10 ? code - DIGIT_ZERO : Number.NaN;
}
