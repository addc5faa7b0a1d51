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
const IPV6_GROUPS = 8;

const TEXT_FORMS = { dns: 'DNS name', email: 'e-mail address', uri: 'URI' };

const HOST_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;
const MAILBOX = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@/;
/** Tools disagree on whether a leading zero means octal. */
const IPV4_PART = /^(0|[1-9]\d{0,2})$/;

/** The other names of a certificate's subject. */
export interface AltNames {
  /** Host names, such as `example.org` or `*.example.org`. */
  readonly dns: string[];
  /** IPv4 and IPv6 addresses. */
  readonly ip: string[];
  /** E-mail addresses. */
  readonly email: string[];
}

export type NewAltNames = { readonly [Kind in keyof AltNames]?: readonly string[] | undefined };

export function describeAltNames(names: GeneralName[]): AltNames {
  const textsOf = (form: 'dns' | 'email') =>
    names.flatMap((name) => (name.form === form ? [printable(name.text)] : []));
  return {
    dns: textsOf('dns'),
    ip: names.flatMap((name) => (name.form === 'ip' ? [formatAddress(name.bytes)] : [])),
    email: textsOf('email'),
  };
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

/** Undefined if there are none. */
export function writeAltNames(altNames: NewAltNames): Pieces | undefined {
  const { dns = [], ip = [], email = [] } = checkOptions(altNames, ['dns', 'ip', 'email']);
  const names = [
    ...encodeEach(dns, 'dns', hostName, 'a host name in ASCII, such as xn--bcher-kva.example'),
    ...encodeEach(ip, 'ip', address, 'an IPv4 or IPv6 address'),
    ...encodeEach(email, 'email', mailbox, 'an e-mail address in ASCII'),
  ];
  if (names.length > MAX_NAMES) {
    throw invalidArgument(`A certificate holds at most ${MAX_NAMES} alternative names.`);
  }
  return names.length > 0 ? sequence(...names) : undefined;
}

function encodeEach(
  list: readonly string[],
  kind: keyof AltNames,
  encode: (text: string) => Uint8Array | undefined,
  expected: string,
): Pieces[] {
  // One too many is enough to refuse them.
  const texts = checkList(list, `altNames.${kind}`, 'strings').slice(0, MAX_NAMES + 1);
  return texts.map((text, index) => {
    const bytes = typeof text === 'string' && text.length <= MAX_LENGTH ? encode(text) : undefined;
    if (!bytes) {
      throw invalidArgument(
        `Alternative name ${index + 1} of the kind ${kind} is not ${expected}.`,
      );
    }
    return tagged(TAGS[kind], bytes);
  });
}

function hostName(text: string): Uint8Array | undefined {
  return isDomain(text.replace(/^\*\./, '')) ? ascii(text) : undefined;
}

function mailbox(text: string): Uint8Array | undefined {
  return MAILBOX.test(text) && isDomain(text.replace(MAILBOX, '')) ? ascii(text) : undefined;
}

/** One that ends in a number is an address, which no client looks for among the host names. */
function isDomain(text: string): boolean {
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
