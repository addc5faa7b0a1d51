/** CRLs (RFC 5280, section 5), with whatever a test wants in them. */

import { inDays } from './days.ts';
import { bytes, CERTIFICATE, extension, integer, sequence, time, tlv, valueAt } from './der.ts';
import { type Holder, signedBy } from './holders.ts';

/** Section 5.3.1. */
export const REASON_CODES = {
  unspecified: 0,
  keyCompromise: 1,
  cACompromise: 2,
  affiliationChanged: 3,
  superseded: 4,
  cessationOfOperation: 5,
  certificateHold: 6,
  privilegeWithdrawn: 9,
  aACompromise: 10,
};

interface EntryTerms {
  readonly date?: Date;
  readonly reason?: keyof typeof REASON_CODES | number | undefined;
  readonly extensions?: Uint8Array[];
}

export function entryWithSerial(
  serial: Uint8Array,
  { date = inDays(-2), reason, extensions = [] }: EntryTerms = {},
): Uint8Array {
  const code = typeof reason === 'string' ? REASON_CODES[reason] : reason;
  const given = code === undefined ? [] : [extension('2.5.29.21', tlv(10, Uint8Array.of(code)))];
  const all = [...given, ...extensions];
  return sequence(serial, time(date), all.length > 0 ? sequence(...all) : '');
}

export const entryFor = ({ certificate }: { certificate: Uint8Array }, terms: EntryTerms = {}) =>
  entryWithSerial(valueAt(certificate, CERTIFICATE.serialNumber), terms);

/** Copies of an entry, joined. The last three bytes of their serial numbers count up. */
export function manyEntries(count: number, terms: EntryTerms = {}, serialBytes = 16): Uint8Array {
  const entry = entryWithSerial(tlv(2, new Uint8Array(serialBytes).fill(0x40)), terms);
  const serial = valueAt(entry, [0]);
  const counterAt = serial.byteOffset + serial.length - 3;
  const entries = Buffer.alloc(count * entry.length, entry);
  for (let at = 0; at < count; at++) {
    // Scattered, since a sorted CRL could flatter a reader.
    const counter = 0x10000 + ((at * 7919) % 0x700001);
    entries.writeUIntBE(counter, at * entry.length + counterAt, 3);
  }
  return bytes(entries);
}

interface CrlTerms {
  readonly entries?: Uint8Array[];
  /** Null leaves it out, here and for `nextUpdate`. */
  readonly number?: number | bigint | null;
  readonly thisUpdate?: Date;
  readonly nextUpdate?: Date | null;
  readonly extensions?: Uint8Array[];
}

export function crlBy({ key, certificate }: Holder, terms: CrlTerms = {}): Uint8Array {
  const { entries = [], number = 1, thisUpdate = inDays(-1), nextUpdate = inDays(30) } = terms;
  const extensions = [
    ...(number === null ? [] : [extension('2.5.29.20', integer(number))]),
    ...(terms.extensions ?? []),
  ];
  const toBeSigned = sequence(
    integer(1),
    key.algorithm,
    valueAt(certificate, CERTIFICATE.subject),
    time(thisUpdate),
    nextUpdate ? time(nextUpdate) : '',
    entries.length > 0 ? sequence(...entries) : '',
    extensions.length > 0 ? tlv(0xa0, sequence(...extensions)) : '',
  );
  return signedBy(key, toBeSigned);
}
