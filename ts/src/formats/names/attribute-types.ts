/** The types of attribute that have a short name. */

import { IA5_STRING, PRINTABLE_STRING } from '../der/tags.ts';

export interface AttributeType {
  readonly oid: string;
  /** The first is the one that we print. */
  readonly names: readonly [string, ...string[]];
  /** The default is UTF-8, and any text. */
  readonly encoding?: { readonly tag: number; readonly pattern: RegExp };
}

const PRINTABLE = { tag: PRINTABLE_STRING, pattern: /^[A-Za-z0-9 '()+,./:=?-]+$/ };
const COUNTRY = { tag: PRINTABLE_STRING, pattern: /^[A-Za-z0-9 '()+,./:=?-]{2}$/ };
const ASCII = { tag: IA5_STRING, pattern: /^\p{ASCII}+$/u };

export const EMAIL_ADDRESS = '1.2.840.113549.1.9.1';

export const TYPES: readonly AttributeType[] = [
  { oid: '2.5.4.3', names: ['CN'] },
  { oid: '2.5.4.4', names: ['SN', 'surname'] },
  { oid: '2.5.4.5', names: ['serialNumber'], encoding: PRINTABLE },
  { oid: '2.5.4.6', names: ['C'], encoding: COUNTRY },
  { oid: '2.5.4.7', names: ['L'] },
  { oid: '2.5.4.8', names: ['ST', 'S'] },
  { oid: '2.5.4.9', names: ['street'] },
  { oid: '2.5.4.10', names: ['O'] },
  { oid: '2.5.4.11', names: ['OU'] },
  { oid: '2.5.4.12', names: ['title'] },
  { oid: '2.5.4.17', names: ['postalCode'] },
  { oid: '2.5.4.42', names: ['GN', 'givenName'] },
  { oid: '0.9.2342.19200300.100.1.1', names: ['UID'] },
  { oid: '0.9.2342.19200300.100.1.25', names: ['DC'], encoding: ASCII },
  { oid: EMAIL_ADDRESS, names: ['emailAddress', 'E'], encoding: ASCII },
];

export const SHORT_NAMES: ReadonlyMap<string, string> = new Map(
  TYPES.map(({ oid, names }) => [oid, names[0]]),
);
