/** Writes DER. A value is a list of pieces until `join`, so nothing is copied more than once. */

import { ascii, totalLength } from '../../arguments/bytes.ts';
import { randomBytes } from '../../runtime/random.ts';
import { bytesOfNumber, compareBytes } from '../bytes.ts';
import {
  BIT_STRING,
  BOOLEAN,
  GENERALIZED_TIME,
  INTEGER,
  OCTET_STRING,
  OID,
  SEQUENCE,
  SET,
  UTC_TIME,
} from './tags.ts';
import { shortest } from './values.ts';

export type Pieces = readonly Uint8Array[];
/** Undefined is an optional field that is left out. */
type Content = Pieces | Uint8Array | undefined;

const CONTINUES = 0x80;
const RANDOM_INTEGER_BYTES = 16;
const NOTHING: Uint8Array = new Uint8Array();

const ownIdentifiers = new Map<string, Pieces>();

export function tagged(tag: number, ...contents: Content[]): Pieces {
  const pieces = [NOTHING];
  for (const content of contents) {
    if (ArrayBuffer.isView(content)) {
      pieces.push(content);
    } else if (content) {
      pieces.push(...content);
    }
  }
  pieces[0] = header(tag, totalLength(pieces));
  return pieces;
}

export function header(tag: number, length: number): Uint8Array {
  if (length < CONTINUES) {
    return Uint8Array.of(tag, length);
  }
  const digits = bytesOfNumber(length);
  return Uint8Array.of(tag, CONTINUES + digits.length, ...digits);
}

export function sequence(...fields: Content[]): Pieces {
  return tagged(SEQUENCE, ...fields);
}

/** X.690, section 11.6: the members are in the order of their encodings. */
export function setOf(members: Uint8Array[], tag = SET): Pieces {
  return tagged(tag, [...members].sort(compareBytes));
}

export function flag(value: boolean): Pieces {
  return tagged(BOOLEAN, Uint8Array.of(value ? 0xff : 0));
}

export function count(value: number): Pieces {
  return unsigned(bytesOfNumber(value));
}

/** From its bytes, highest first. The zero in front makes it positive. */
export function unsigned(digits: Iterable<number>): Pieces {
  return tagged(INTEGER, shortest(Uint8Array.of(0, ...digits)));
}

/** For a serial number or a nonce. The top bits 01 make it positive, and its encoding the shortest. */
export function randomInteger(): Pieces {
  const bytes = randomBytes(RANDOM_INTEGER_BYTES);
  bytes[0] = ((bytes[0] as number) & 0x3f) | 0x40;
  return tagged(INTEGER, bytes);
}

export function octets(contents: Content): Pieces {
  return tagged(OCTET_STRING, contents);
}

export function bits(contents: Content, unusedBits = 0): Pieces {
  return tagged(BIT_STRING, Uint8Array.of(unusedBits), contents);
}

/** For the package's own identifiers, each of which is encoded once. */
export function oid(text: string): Pieces {
  const encoded = ownIdentifiers.get(text) ?? anyOid(text);
  ownIdentifiers.set(text, encoded);
  return encoded;
}

export function anyOid(text: string): Pieces {
  const [first = 0n, second = 0n, ...rest] = text.split('.').map(BigInt);
  const digits: number[] = [];
  for (const arc of [40n * first + second, ...rest].reverse()) {
    digits.push(Number(arc % 128n));
    for (let higher = arc / 128n; higher > 0n; higher /= 128n) {
      digits.push(CONTINUES + Number(higher % 128n));
    }
  }
  return tagged(OID, new Uint8Array(digits.reverse()));
}

/** RFC 5280, section 4.1.2.5: two digits of the year serve from 1950 to 2049. */
export function time(date: Date): Pieces {
  const text = date.toISOString().replace(/[-T:]|\.\d+/g, '');
  const year = date.getUTCFullYear();
  const isShort = year >= 1950 && year < 2050;
  return isShort ? tagged(UTC_TIME, ascii(text.slice(2))) : tagged(GENERALIZED_TIME, ascii(text));
}

/** RFC 3161, section 2.4.2: with a fraction of a second, which has no zero at its end. */
export function fineTime(date: Date): Pieces {
  return tagged(GENERALIZED_TIME, ascii(date.toISOString().replace(/[-T:]|\.?0*(?=Z)/g, '')));
}
