/** Reads a name as RFC 4514 writes it, or as OpenSSL does: `/O=Example/CN=Alice`. */

import { ascii, join } from '../../arguments/bytes.ts';
import { invalidArgument, type PicnicError } from '../../errors.ts';
import { fromHex } from '../bytes.ts';
import { newSource, readValue } from '../der/reader.ts';
import { UTF8_STRING } from '../der/tags.ts';
import { anyOid, type Pieces, sequence, setOf, tagged } from '../der/writer.ts';
import { attempt, isRefusal } from '../refusals.ts';
import { type AttributeType, SHORT_NAMES, TYPES } from './attribute-types.ts';
import { MAX_NAME_LENGTH, MAX_NAME_PARTS, type Name, readName } from './name.ts';

/** Room for the longest name that we print, with all its escapes. */
const MAX_TEXT_LENGTH = 2 ** 18;
export const DOTTED_OID = /^([01]\.[1-3]?\d|2\.(0|[1-9]\d{0,270}))(\.(0|[1-9]\d{0,270})){0,127}$/;

/** Only these are trimmed from a value. Any other space is part of it. */
const SPACE = String.raw` \t\r\n`;
const GAP = `[${SPACE}]*(?![${SPACE}])`;
const bareValue = (separators: string): string =>
  String.raw`(?<bare>(?:${GAP}(?:\\.|[^${SPACE}${separators}\\]))*)`;
const QUOTED_VALUE = String.raw`"(?<quoted>(?:\\.|[^"\\])*)"`;

/** `type=value` and the separator after it. */
const RFC_4514_PART = `(?<type>[^=,+]*)=${GAP}(?:${QUOTED_VALUE}|${bareValue(',+')})${GAP}(?<separator>[,+]|$)`;
const OPENSSL_PART = `(?<type>[^=/+]*)=${GAP}${bareValue('/+')}${GAP}(?<separator>/?$|[/+])`;

interface Field {
  readonly label: string;
  /** With its escapes, and without its quotes. */
  readonly value: string;
  readonly syntax: 'bare' | 'quoted' | 'openssl';
}

/** Thrown with what is wrong, until the name of the option can be added. */
const badName = invalidArgument;

/** A name to compare with. It may be one that another issuer should not have written. */
export function parseName(text: unknown, option: string): Name {
  return explaining(option, () => toName(text));
}

/** A name to write into a certificate or a CSR. */
export function parseNewName(text: unknown, option: string): Name {
  return explaining(option, () => checkNewValues(toName(text)));
}

function explaining(option: string, parse: () => Name): Name {
  const name = attempt(parse);
  if (isRefusal(name)) {
    const fault =
      name.code === 'ERR_INVALID_ARGUMENT'
        ? name.message
        : `is over ${MAX_NAME_LENGTH} characters, or has a # value that is not DER`;
    throw invalidArgument(`${option} ${fault}. A name looks like "CN=Alice,O=Example".`);
  }
  return name;
}

function toName(text: unknown): Name {
  if (typeof text !== 'string' || text.length > MAX_TEXT_LENGTH) {
    throw badName(`is not a string of up to ${MAX_NAME_LENGTH} characters`);
  }
  const parts = split(text).map((part) => setOf(part.map(encodeAttribute)));
  return readName(readValue(join(sequence(parts.flat())), newSource('a name', 'DER')));
}

function checkNewValues(name: Name): Name {
  for (const { type, text } of name.parts.flat()) {
    const known = TYPES.find(({ oid }) => oid === type);
    if (known && (!text || known.encoding?.pattern.test(text) === false)) {
      throw badValue(known);
    }
  }
  return name;
}

function badValue({ names }: AttributeType): PicnicError {
  return badName(`has a value that is empty or not allowed for ${names[0]}`);
}

/** The parts, from the most general to the most specific. */
function split(text: string): Field[][] {
  const isOpenSsl = text.startsWith('/');
  const pattern = new RegExp(isOpenSsl ? OPENSSL_PART : RFC_4514_PART, 'suy');
  pattern.lastIndex = isOpenSsl ? 1 : 0;

  const parts: Field[][] = [];
  for (let count = 1, joinsLast = false, isLast = false; !isLast; count++) {
    if (count > MAX_NAME_PARTS) {
      throw badName(`has over ${MAX_NAME_PARTS} parts`);
    }
    const { type, quoted, bare = '', separator } = pattern.exec(text)?.groups ?? {};
    if (type === undefined) {
      throw badName('has a part that is not TYPE=value. In a value, put \\ before , and +');
    }
    const style = quoted === undefined ? 'bare' : 'quoted';
    const part = joinsLast ? (parts.pop() as Field[]) : [];
    part.push({ label: type.trim(), value: quoted ?? bare, syntax: isOpenSsl ? 'openssl' : style });
    parts.push(part);
    joinsLast = separator === '+';
    isLast = separator === '' || (isOpenSsl && !joinsLast && pattern.lastIndex === text.length);
  }
  return isOpenSsl ? parts : parts.reverse();
}

function typeNamed(label: string): AttributeType {
  const known = TYPES.find(({ oid: id, names }) =>
    [id, ...names].some((name) => name.toLowerCase() === label.toLowerCase()),
  );
  if (!known && !DOTTED_OID.test(label)) {
    throw badName(
      `has an unknown type. Use an OID, or one of ${[...SHORT_NAMES.values()].join(', ')}`,
    );
  }
  return known ?? { oid: label, names: [label] };
}

function encodeAttribute(field: Field): Uint8Array {
  const type = typeNamed(field.label);
  const isDer = field.syntax === 'bare' && /^#([0-9a-f]{2})+$/i.test(field.value);
  const value = isDer ? fromHex(field.value.slice(1)) : encodeText(type, unescapeValue(field));
  return join(sequence(anyOid(type.oid), value));
}

function encodeText(type: AttributeType, text: string): Pieces {
  if (text === '' || /\p{Cs}/u.test(text)) {
    throw badValue(type);
  }
  const tag = type.encoding?.pattern.test(text) ? type.encoding.tag : UTF8_STRING;
  return tagged(tag, ascii(unescape(encodeURIComponent(text))));
}

/** Refuses what tools read in different ways, where a guess would change the name in silence. */
function unescapeValue({ value, syntax }: Field): string {
  if (syntax === 'bare' && /;\s*[\w.]+\s*=/.test(value.replace(/\\./gs, '_ _'))) {
    throw badName('has a ; between its parts. Use a comma there, or \\; in a value');
  }
  return value.replace(/(?:\\[0-9a-f]{2})+|\\(.)/gis, (hex, character?: string) => {
    if (character === undefined && syntax !== 'openssl') {
      return fromHexEscapes(hex);
    }
    if (character === undefined || /\p{L}|\p{N}/u.test(character)) {
      throw badName('has a \\ before a letter or digit. For a backslash, write \\\\');
    }
    return character;
  });
}

function fromHexEscapes(hex: string): string {
  try {
    return decodeURIComponent(hex.replaceAll('\\', '%'));
  } catch {
    throw badName('has escaped bytes that are not UTF-8');
  }
}
