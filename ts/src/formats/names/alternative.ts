/** A subject's host names and addresses (RFC 5280, section 4.2.1.6), to text and back. */

import { ascii, toHex } from '../../arguments/bytes.ts';
import { checkList } from '../../arguments/checks.ts';
import { checkOptions } from '../../arguments/options.ts';
import { invalidArgument } from '../../errors.ts';
import { type Pieces, sequence, tagged } from '../der/writer.ts';
import { formatName } from './format.ts';
import { type GeneralName, TAGS } from './general.ts';

const MAX_NAMES = 256;
const MAX_LENGTH = 253;
const MAX_URI_LENGTH = 2048;
const IPV6_GROUPS = 8;

const TEXT_FORMS = { dns: 'DNS name', email: 'e-mail address', uri: 'URI' };

const HOST_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;
const MAILBOX = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@/;
/** The characters of RFC 3986, section 2. */
const URI = /^[a-z][\da-z+.-]*:([\w.~:/?#[\]@!$&'()*+,;=-]|%[\da-f]{2})+$/i;
/** Tools disagree on whether a leading zero means octal. */
const IPV4_PART = /^(0|[1-9]\d{0,2})$/;

/** A certificate's subject alternative names. */
export interface AltNames {
  /** Host names, such as `example.org` or `*.example.org`. */
  readonly dns: string[];
  /** IPv4 and IPv6 addresses. */
  readonly ip: string[];
  /** E-mail addresses. */
  readonly email: string[];
  /** URIs, such as `spiffe://example.org/billing`. */
  readonly uri: string[];
}

/** Up to 256 names in all, in ASCII. A URI has at most 2,048 characters, and any other name 253. */
export type NewAltNames = { readonly [Kind in keyof AltNames]?: readonly string[] | undefined };

export function describeAltNames(names: GeneralName[]): AltNames {
  return {
    dns: textsOf(names, 'dns'),
    ip: names.flatMap((name) => (name.form === 'ip' ? [formatAddress(name.bytes)] : [])),
    email: textsOf(names, 'email'),
    uri: textsOf(names, 'uri'),
  };
}

/** Those of one form, made safe to print. */
export function textsOf(names: GeneralName[], form: keyof typeof TEXT_FORMS): string[] {
  return names.flatMap((name) => (name.form === form ? [printable(name.text)] : []));
}

/** For a message, as in `the DNS name "example.org"`. */
export function describeGeneralName(name: GeneralName): string {
  switch (name.form) {
    case 'dns':
    case 'email':
    case 'uri':
      return `the ${TEXT_FORMS[name.form]} "${printable(name.text)}"`;
    case 'directoryName':
      return `the name "${formatName(name.name)}"`;
    case 'ip':
      return `the address ${formatAddress(name.bytes)}`;
    default:
      return `a name of the form ${name.form}`;
  }
}

/** Control characters are escaped, as they are in a subject. */
function printable(text: string): string {
  return text.replace(/[^ -[\]-~]/g, (character) => `\\${toHex(ascii(character))}`);
}

function formatAddress(bytes: Uint8Array): string {
  return bytes.length === 4
    ? bytes.join('.')
    : shortestIpv6(toHex(bytes).replace(/.{4}(?!$)/g, '$&:'));
}

/** RFC 5952. Throws for what is not an address. */
function shortestIpv6(address: string): string {
  return new URL(`http://[${address}]`).hostname.slice(1, -1);
}

interface NameRule {
  readonly form: keyof AltNames;
  /** Undefined for text that is not such a name. */
  encode(text: string): Uint8Array | undefined;
  readonly expected: string;
}

const ALT_NAME_RULES: NameRule[] = [
  {
    form: 'dns',
    encode: hostName,
    expected: 'a host name in ASCII, such as xn--bcher-kva.example',
  },
  { form: 'ip', encode: address, expected: 'an IPv4 or IPv6 address' },
  { form: 'email', encode: mailbox, expected: 'an e-mail address in ASCII' },
  { form: 'uri', encode: absoluteUri, expected: 'a URI in ASCII, with its scheme' },
];

/** Empty if there are none. */
export function writeAltNames(altNames: NewAltNames): Pieces {
  const lists = checkOptions(altNames, ['dns', 'ip', 'email', 'uri']);
  const names = ALT_NAME_RULES.flatMap((rule) =>
    writeNames('Alternative name', rule, lists[rule.form]),
  );
  if (names.length > MAX_NAMES) {
    throw invalidArgument(`A certificate holds at most ${MAX_NAMES} alternative names.`);
  }
  return names.length > 0 ? sequence(...names) : [];
}

/** `label` and `expected` are for the error, as in "Alternative name 1 is not an address". */
export function writeNames(
  label: string,
  { form, encode, expected }: NameRule,
  list: readonly string[] = [],
): Pieces[] {
  const texts = checkList(list, `The ${form} names`, 'strings');
  if (texts.length > MAX_NAMES) {
    throw invalidArgument(`A certificate holds at most ${MAX_NAMES} names of the kind ${form}.`);
  }
  const limit = form === 'uri' ? MAX_URI_LENGTH : MAX_LENGTH;
  return texts.map((text, index) => {
    const bytes = typeof text === 'string' && text.length <= limit ? encode(text) : undefined;
    if (!bytes) {
      throw invalidArgument(`${label} ${index + 1} of the kind ${form} is not ${expected}.`);
    }
    return tagged(TAGS[form], bytes);
  });
}

export function absoluteUri(text: string): Uint8Array | undefined {
  const isSound = text.length <= MAX_URI_LENGTH && URI.test(text) && URL.canParse(text);
  return isSound ? ascii(text) : undefined;
}

function hostName(text: string): Uint8Array | undefined {
  return isDomain(text.replace(/^\*\./, '')) ? ascii(text) : undefined;
}

function mailbox(text: string): Uint8Array | undefined {
  return MAILBOX.test(text) && isDomain(text.replace(MAILBOX, '')) ? ascii(text) : undefined;
}

/** One that ends in a number is an address, which no client looks for among the host names. */
export function isDomain(text: string): boolean {
  return text.split('.').every((label) => HOST_LABEL.test(label)) && !/(^|\.)\d+$/.test(text);
}

function address(text: string): Uint8Array | undefined {
  if (/^[\da-f]*:[\da-f:.]+$/i.test(text)) {
    return URL.canParse(`http://[${text}]`) ? ipv6Bytes(shortestIpv6(text)) : undefined;
  }
  const parts = text.split('.');
  const isIpv4 = parts.length === 4 && parts.every((part) => IPV4_PART.test(part) && +part < 256);
  return isIpv4 ? Uint8Array.from(parts, Number) : undefined;
}

function ipv6Bytes(shortest: string): Uint8Array {
  const [head = [], tail = []] = shortest.split('::').map((half) => half.match(/\w+/g) ?? []);
  const zeros = Array<string>(IPV6_GROUPS - head.length - tail.length).fill('0');
  const groups = [...head, ...zeros, ...tail].map((group) => Number.parseInt(group, 16));
  return Uint8Array.from(groups.flatMap((group) => [group >> 8, group & 0xff]));
}
