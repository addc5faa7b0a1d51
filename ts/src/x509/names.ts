/** Distinguished names as text (RFC 4514), which lists a name's parts from the last to the first. */

import { bytesToHex, hexToBytes } from '@noble/hashes/utils';
import {
  AttributeTypeAndValue,
  AttributeValue,
  Name,
  RelativeDistinguishedName,
} from '@peculiar/asn1-x509';
import { invalidArgument, type PicnicError } from '../errors.ts';
import { fromExactDer, sortedAsDerSet, toDer } from '../formats/der.ts';
import { invalidFormat } from '../formats/failures.ts';

interface AttributeType {
  readonly oid: string;
  /** The first is the one that we print. */
  readonly names: readonly string[];
  readonly encoding?: 'printableString' | 'ia5String';
}

const TYPES: readonly AttributeType[] = [
  { oid: '2.5.4.3', names: ['CN'] },
  { oid: '2.5.4.4', names: ['SN', 'surname'] },
  { oid: '2.5.4.5', names: ['serialNumber'], encoding: 'printableString' },
  { oid: '2.5.4.6', names: ['C'], encoding: 'printableString' },
  { oid: '2.5.4.7', names: ['L'] },
  { oid: '2.5.4.8', names: ['ST', 'S'] },
  { oid: '2.5.4.9', names: ['street'] },
  { oid: '2.5.4.10', names: ['O'] },
  { oid: '2.5.4.11', names: ['OU'] },
  { oid: '2.5.4.12', names: ['title'] },
  { oid: '2.5.4.17', names: ['postalCode'] },
  { oid: '2.5.4.42', names: ['GN', 'givenName'] },
  { oid: '0.9.2342.19200300.100.1.1', names: ['UID'] },
  { oid: '0.9.2342.19200300.100.1.25', names: ['DC'], encoding: 'ia5String' },
  { oid: '1.2.840.113549.1.9.1', names: ['emailAddress', 'E'], encoding: 'ia5String' },
];

const ALPHABETS = {
  printableString: /^[A-Za-z0-9 '()+,./:=?-]+$/,
  ia5String: /^\p{ASCII}+$/u,
  utf8String: /^\P{Cs}+$/u,
};

const MAX_NAME_LENGTH = 4096;
const OID = /^([01]\.[1-3]?\d|2\.(0|[1-9]\d{0,8}))(\.(0|[1-9]\d{0,8})){0,20}$/;

/** `type=value` and the separator after it. A value is quoted, or escapes its separators. */
const RFC_4514_PART =
  /(?<type>[^=,+]*)=(\s*"(?<quoted>(\\.|[^"\\])*)"\s*|(?<bare>(\\.|[^,+\\])*))(?<separator>[,+]|$)/suy;
const OPENSSL_PART = /(?<type>[^=/+]*)=(?<bare>(\\.|[^/+\\])*)(?<separator>[/+]|$)/suy;

/** Control, format and line-breaking characters could forge lines or reorder text on a screen. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const SPECIAL = /[\\",+;<>]|^[ #]| $/g;

/** Comparing and printing a longer name could take minutes. */
export function checkNameSize(name: Name): void {
  const attributes = Array.from(name).flatMap((part) => Array.from(part));
  if (attributes.map(({ value }) => value.toString()).join().length > MAX_NAME_LENGTH) {
    throw invalidFormat(`A name is longer than the limit of ${MAX_NAME_LENGTH} characters.`);
  }
}

export function formatName(name: Name): string {
  checkNameSize(name);
  return Array.from(name, (part) => Array.from(part, formatAttribute).join('+'))
    .reverse()
    .join(',');
}

function formatAttribute({ type, value }: AttributeTypeAndValue): string {
  const label = TYPES.find(({ oid }) => oid === type)?.names[0] ?? type;
  if (value.anyValue !== undefined) {
    return `${label}=#${bytesToHex(toDer(value))}`;
  }
  const asHex = (character: string) =>
    bytesToHex(new TextEncoder().encode(character)).toUpperCase().replace(/../g, '\\$&');
  return `${label}=${value.toString().replace(SPECIAL, '\\$&').replace(UNPRINTABLE, asHex)}`;
}

/** Also reads OpenSSL's `/O=Example/CN=Alice`, which runs from the first part to the last. */
export function parseName(text: unknown, option: string): Name {
  if (typeof text !== 'string' || text.length > MAX_NAME_LENGTH) {
    throw badName(option, `is not a string of up to ${MAX_NAME_LENGTH} characters`);
  }
  const isOpenSsl = text.startsWith('/');
  const pattern = new RegExp(isOpenSsl ? OPENSSL_PART : RFC_4514_PART);
  pattern.lastIndex = isOpenSsl ? 1 : 0;

  const parts: RelativeDistinguishedName[] = [];
  let attributes: AttributeTypeAndValue[] = [];
  for (let isLast = false; !isLast; ) {
    const { type, quoted, bare = '', separator } = pattern.exec(text)?.groups ?? {};
    if (type === undefined) {
      throw badName(option, 'has a part that is not TYPE=value. In a value, put \\ before , and +');
    }
    attributes.push(parseAttribute(type.trim(), quoted ?? trimUnescaped(bare), option));
    if (separator !== '+') {
      parts.push(new RelativeDistinguishedName(sortedAsDerSet(attributes)));
      attributes = [];
    }
    isLast = separator === '';
  }
  return new Name(isOpenSsl ? parts : parts.reverse());
}

function trimUnescaped(value: string): string {
  const trimmed = value.trim();
  const endsInBackslash = trimmed.replaceAll('\\\\', '').endsWith('\\');
  return endsInBackslash ? value.trimStart().slice(0, trimmed.length + 1) : trimmed;
}

function parseAttribute(label: string, text: string, option: string): AttributeTypeAndValue {
  const known = TYPES.find(({ oid, names }) =>
    [oid, ...names].some((name) => name.toLowerCase() === label.toLowerCase()),
  );
  if (!known && !OID.test(label)) {
    const names = TYPES.map(({ names }) => names[0]).join(', ');
    throw badName(option, `has an unknown type. Use an OID, or one of ${names}`);
  }
  const type = known?.oid ?? label;
  if (/^#([0-9a-f]{2})+$/i.test(text)) {
    const value = fromExactDer(hexToBytes(text.slice(1)), AttributeValue, 'a value in a name');
    return new AttributeTypeAndValue({ type, value });
  }
  const encoding = known?.encoding ?? 'utf8String';
  const value = unescapeValue(text);
  if (!ALPHABETS[encoding].test(value) || (known?.names[0] === 'C' && value.length !== 2)) {
    throw badName(option, `has a value that is empty or not allowed for ${label}`);
  }
  return new AttributeTypeAndValue({ type, value: new AttributeValue({ [encoding]: value }) });
}

/** Empty if the escaped bytes are not UTF-8. */
function unescapeValue(text: string): string {
  try {
    return text.replace(/(?:\\[0-9a-f]{2})+|\\(.)/gis, (hex, character) => {
      return character ?? decodeURIComponent(hex.replaceAll('\\', '%'));
    });
  } catch {
    return '';
  }
}

function badName(option: string, fault: string): PicnicError {
  return invalidArgument(`${option} ${fault}. A name looks like "CN=Alice,O=Example".`);
}
