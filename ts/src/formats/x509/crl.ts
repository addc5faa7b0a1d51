/**
 * A certificate revocation list, or CRL (RFC 5280, section 5), as slices of its bytes. Nothing here
 * trusts one.
 */

import { join, toHex } from '../../arguments/bytes.ts';
import { type Algorithm, PLAIN_SIGNATURE, readAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { Reader, type Value } from '../der/reader.ts';
import {
  constructed,
  ENUMERATED,
  GENERALIZED_TIME,
  INTEGER,
  SEQUENCE,
  UTC_TIME,
} from '../der/tags.ts';
import { numberBytes, readCount, readInteger, readTime, shortest } from '../der/values.ts';
import { count, type Pieces, sequence, tagged, time } from '../der/writer.ts';
import type { Encoded } from '../files/read-items.ts';
import { readOne } from '../files/select-items.ts';
import { Budget, beyondLimit } from '../limits.ts';
import type { Name } from '../names/name.ts';
import { attempt, isRefusal, unlessRefused } from '../refusals.ts';
import { readIssued, type Signed } from '../signature.ts';
import { readWholeName } from './certificate.ts';
import {
  type IssuingDistributionPoint,
  readIssuingDistributionPoint,
} from './distribution-points.ts';
import {
  AUTHORITY_KEY_IDENTIFIER,
  ExtensionList,
  writeExtension,
  writeIssuerKeyIdentifier,
} from './extension-list.ts';

export const MAX_ENTRIES = 250_000;
/** Entries hold this many times more values for their size than other input is allowed. */
const ENTRY_DENSITY = 6;

const NUMBER = '2.5.29.20';
const REASON = '2.5.29.21';
const INVALIDITY_DATE = '2.5.29.24';
const DELTA_CRL_INDICATOR = '2.5.29.27';
const ISSUING_DISTRIBUTION_POINT = '2.5.29.28';
/** Section 5.3.3: this entry and those after it are another issuer's. */
export const CERTIFICATE_ISSUER = '2.5.29.29';

/** Section 5.3.1, in the order of their codes. The code 7 is not in use. */
export const REASONS = [
  'unspecified',
  'keyCompromise',
  'cACompromise',
  'affiliationChanged',
  'superseded',
  'cessationOfOperation',
  'certificateHold',
  undefined,
  'removeFromCRL',
  'privilegeWithdrawn',
  'aACompromise',
] as const;

/** Why a certificate was revoked, by RFC 5280's names. */
export type RevocationReason = NonNullable<(typeof REASONS)[number]>;

/** The part that the issuer signs. */
interface TbsCertList {
  readonly algorithm: Algorithm;
  readonly issuer: Name;
  readonly thisUpdate: Date;
  readonly nextUpdate: Date | undefined;
  /** Not yet read, since they are worth reading only if the CRL is genuine. */
  readonly entries: Value | undefined;
  readonly number: bigint | undefined;
  readonly issuerKeyIdentifier: Uint8Array | undefined;
  /** Undefined if it covers all of its issuer's certificates. */
  readonly scope: IssuingDistributionPoint | undefined;
  /**
   * The OID of an extension that must be obeyed and is not supported, as in a delta or indirect
   * CRL.
   */
  readonly unsupportedExtension: string | undefined;
}

export interface Crl extends TbsCertList {
  readonly der: Uint8Array;
  readonly signed: Signed;
}

export interface NewCrlEntry {
  /** In two's complement, and no longer than it need be. */
  readonly serialNumber: Uint8Array;
  readonly date: Date;
  readonly reason: RevocationReason | undefined;
}

export interface CrlEntry extends NewCrlEntry {
  readonly der: Uint8Array;
  /** Its `date` in milliseconds, unless it says that the certificate was bad before that. */
  readonly invalidSince: number;
  readonly unsupportedExtension: string | undefined;
}

export function decodeCrl(value: Value): Crl {
  return readIssued(value, readTbsCertList);
}

export function readTbsCertList(value: Value): TbsCertList {
  return value.fields(SEQUENCE, (fields) => {
    const version = fields.optional(INTEGER);
    if (version && readCount(version) !== 1) {
      throw value.damaged('its version is not 1 or 2');
    }
    const algorithm = readAlgorithm(fields.take());
    const issuer = readWholeName(fields.take());
    const thisUpdate = readTime(fields.take());
    const nextUpdate = fields.optional(UTC_TIME) ?? fields.optional(GENERALIZED_TIME);
    const entries = fields.optional(SEQUENCE);
    const extensions = new ExtensionList(version && fields.optional(constructed(0))?.unwrap());
    const scope = attempt(() =>
      extensions.decoded(ISSUING_DISTRIBUTION_POINT, (point) =>
        readIssuingDistributionPoint(point, issuer),
      ),
    );
    const known = [AUTHORITY_KEY_IDENTIFIER, NUMBER, ISSUING_DISTRIBUTION_POINT];
    return {
      algorithm,
      issuer,
      thisUpdate,
      nextUpdate: nextUpdate && readTime(nextUpdate),
      entries,
      number: extensions.decoded(NUMBER, readNumber),
      issuerKeyIdentifier: extensions.issuerKeyIdentifier(),
      scope: unlessRefused(scope),
      unsupportedExtension:
        isRefusal(scope) || scope?.isIndirect
          ? ISSUING_DISTRIBUTION_POINT
          : extensions.firstUnsupported(known, [DELTA_CRL_INDICATOR]),
    };
  });
}

/** Section 5.2.3: it may have 20 bytes. */
function readNumber(value: Value): bigint {
  readCount(value);
  return BigInt(`0x${toHex(readInteger(value))}`);
}

export function* entriesOf({ entries }: TbsCertList): Generator<CrlEntry> {
  if (!entries) {
    return;
  }
  const reader = entryReader(entries, entries.contents.byteOffset);
  for (let read = 0; !reader.isAtEnd; read++) {
    if (read === MAX_ENTRIES) {
      throw beyondLimit(`${MAX_ENTRIES} entries`);
    }
    yield readEntry(reader.take());
  }
}

/** Reads again an entry that `entriesOf` gave, from where its `der` lay in its buffer. */
export function entryAt({ entries }: TbsCertList, byteOffset: number): CrlEntry {
  return readEntry(entryReader(entries as Value, byteOffset).take());
}

function entryReader({ contents, source }: Value, byteOffset: number): Reader {
  const budget = new Budget(ENTRY_DENSITY * contents.length);
  const start = byteOffset - contents.byteOffset;
  return new Reader(contents, start, contents.length, { ...source, budget });
}

function readEntry(value: Value): CrlEntry {
  return value.fields(SEQUENCE, (fields) => {
    // Serial numbers are compared as integers, so padding must not hide one.
    const serialNumber = shortest(numberBytes(fields.take(INTEGER)));
    const date = readTime(fields.take());
    const list = fields.optional();
    const extensions = list && new ExtensionList(list);
    const invalidityDate = extensions?.decoded(INVALIDITY_DATE, readTime) ?? date;
    const known = [REASON, INVALIDITY_DATE];
    return {
      der: value.encoded,
      serialNumber,
      date,
      invalidSince: Math.min(invalidityDate.getTime(), date.getTime()),
      reason: extensions?.decoded(REASON, readReason),
      unsupportedExtension: extensions?.firstUnsupported(known, [CERTIFICATE_ISSUER]),
    };
  });
}

function readReason(value: Value): RevocationReason {
  const { contents } = value.expect(ENUMERATED);
  const reason = contents.length === 1 && REASONS[contents[0] as number];
  if (!reason) {
    throw value.damaged('a reason is not one of RFC 5280');
  }
  return reason;
}

export interface NewCrl {
  readonly issuer: Name;
  readonly issuerKeyIdentifier: Uint8Array;
  /** In two's complement. */
  readonly number: Uint8Array;
  readonly thisUpdate: Date;
  readonly nextUpdate: Date;
  /** Each in DER. */
  readonly entries: Uint8Array[];
}

export function writeTbsCertList(crl: NewCrl): Pieces {
  const extensions = sequence(
    writeIssuerKeyIdentifier(crl.issuerKeyIdentifier),
    writeExtension(NUMBER, tagged(INTEGER, crl.number)),
  );
  return sequence(
    count(1),
    writeAlgorithm(PLAIN_SIGNATURE),
    crl.issuer.der,
    time(crl.thisUpdate),
    time(crl.nextUpdate),
    // Section 5.1.2.6: without entries, the field is left out.
    crl.entries.length > 0 ? sequence(join(crl.entries)) : undefined,
    tagged(constructed(0), extensions),
  );
}

/** Section 5.3.1: the reason `unspecified` is left out. */
export function writeEntry({
  serialNumber,
  date,
  reason = 'unspecified',
}: NewCrlEntry): Uint8Array {
  const code = REASONS.indexOf(reason);
  const extensions = code > 0 ? extensionsForReason(code) : undefined;
  return join(sequence(tagged(INTEGER, serialNumber), time(date), extensions));
}

const reasonExtensions: Uint8Array[] = [];

/** Each is made once, as a CRL may have 250,000. */
function extensionsForReason(code: number): Uint8Array {
  reasonExtensions[code] ??= join(
    sequence(writeExtension(REASON, tagged(ENUMERATED, Uint8Array.of(code)))),
  );
  return reasonExtensions[code];
}

export function parseCrl(input: Encoded): Crl {
  return decodeCrl(readOne(input, 'The CRL', 'revocation list'));
}
