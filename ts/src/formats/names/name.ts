/** A distinguished name (RFC 5280, section 4.1.2.4). */

import { latin1 } from '../../arguments/bytes.ts';
import type { Value } from '../der/reader.ts';
import {
  BMP_STRING,
  IA5_STRING,
  NUMERIC_STRING,
  PRINTABLE_STRING,
  SEQUENCE,
  SET,
  TELETEX_STRING,
  UNIVERSAL_STRING,
  UTF8_STRING,
} from '../der/tags.ts';
import { readOid } from '../der/values.ts';
import { checkWellFormed } from '../der/well-formed.ts';
import { beyondLimit } from '../limits.ts';

/** Of all its values, with a comma between each two. */
export const MAX_NAME_LENGTH = 4096;
export const MAX_NAME_PARTS = 1024;
/** More than a name of that length needs. */
const MAX_NAME_BYTES = 2 ** 16;

export interface Attribute {
  readonly type: string;
  readonly value: Value;
  /** Undefined unless the value is a string. */
  readonly text: string | undefined;
}

export interface Name {
  readonly der: Uint8Array;
  /** From the most general to the most specific. Nearly always each has one attribute. */
  readonly parts: readonly (readonly Attribute[])[];
}

export function readName(value: Value): Name {
  const der = value.encoded;
  if (der.length > MAX_NAME_BYTES) {
    throw tooLong();
  }
  value.source.budget.spendText(der.length);
  const sets = value.items(SEQUENCE);
  if (sets.length > MAX_NAME_PARTS) {
    throw tooLong();
  }
  const parts = sets.map((part) => readNamePart(part));
  let length = parts.length - 1;
  for (const part of parts) {
    for (const attribute of part) {
      length += attribute.text?.length ?? attribute.value.contents.length;
    }
  }
  if (length > MAX_NAME_LENGTH) {
    throw tooLong();
  }
  return { der, parts };
}

/** A RelativeDistinguishedName. */
export function readNamePart(value: Value, tag = SET): Attribute[] {
  return value.items(tag).map(readAttribute);
}

/** X.501 allows none, and it could not be written as text. */
export function hasEmptyPart({ parts }: Name): boolean {
  return parts.some((part) => part.length === 0);
}

function tooLong(): Error {
  return beyondLimit(`${MAX_NAME_LENGTH} characters or ${MAX_NAME_PARTS} parts for a name`);
}

function readAttribute(attribute: Value): Attribute {
  return attribute.fields(SEQUENCE, (fields) => {
    const type = readOid(fields.take());
    const value = checkWellFormed(fields.take());
    return { type, value, text: textOf(value) };
  });
}

function textOf(value: Value): string | undefined {
  switch (value.tag) {
    case UTF8_STRING:
      return fromUtf8(value);
    // Issuers stray from these alphabets, and mean Latin-1 when they do.
    case NUMERIC_STRING:
    case PRINTABLE_STRING:
    case TELETEX_STRING:
    case IA5_STRING:
      return latin1(value.contents);
    case BMP_STRING:
      return fromCodes(value, 2);
    case UNIVERSAL_STRING:
      return fromCodes(value, 4);
    default:
      return undefined;
  }
}

/** `TextDecoder` is missing in places, such as Jest's jsdom. This is as strict. */
function fromUtf8(value: Value): string {
  try {
    return decodeURIComponent(escape(latin1(value.contents)));
  } catch {
    throw value.damaged('a name is not UTF-8');
  }
}

/** Undefined if it has half of a surrogate pair, so that the value is shown as bytes. */
function fromCodes(value: Value, width: number): string | undefined {
  const { contents } = value;
  let text = '';
  for (let at = 0; at < contents.length; at += width) {
    let code = 0;
    for (let digit = at; digit < at + width; digit++) {
      code = 256 * code + (contents[digit] as number);
    }
    if (code > 0x10ffff) {
      throw value.damaged('a name is not Unicode');
    }
    text += String.fromCodePoint(code);
  }
  return /\p{Cs}/u.test(text) ? undefined : text;
}
