/** Certificates into a ledger's records, and those into what callers are told. */

import { toHex } from '../../arguments/bytes.ts';
import { fromBase64, toBase64 } from '../../formats/base64.ts';
import type { Encoded } from '../../formats/files/read-items.ts';
import { hashOf } from '../../formats/hashes.ts';
import type { PublicKeyInfo } from '../../formats/keys/public-key-info.ts';
import { formatName } from '../../formats/names/format.ts';
import {
  type Certificate,
  decodeToBeSigned,
  type ToBeSigned,
} from '../../formats/x509/certificate.ts';
import {
  decodeLedger,
  type IssuedRecord,
  type Ledger,
  type StatusRecord,
} from '../../formats/x509/ledger.ts';
import { FINGERPRINT_BYTES } from '../../operations/fingerprint.ts';
import { toCrlNumber } from '../crl-info.ts';
import type { Revoked } from '../revocation-reasons.ts';
import type { LedgerEntry, LedgerInfo } from './types.ts';

/** For a Picnic key, this is what `fingerprint` gives. */
export function fingerprintOf({ publicKey, der }: PublicKeyInfo): string {
  return toHex(hashOf('SHAKE256', publicKey ?? der).subarray(0, FINGERPRINT_BYTES));
}

export function toRecord({ key, signed }: Certificate): IssuedRecord {
  return { fingerprint: fingerprintOf(key), toBeSigned: toBase64(signed.data) };
}

export function fromRecord({ toBeSigned }: IssuedRecord): ToBeSigned {
  return decodeToBeSigned(fromBase64(toBeSigned) ?? new Uint8Array());
}

/** Undefined unless it is revoked or on hold. */
export function revocationOf(status: StatusRecord | undefined): Revoked | undefined {
  if (!status || status.state === 'released') {
    return undefined;
  }
  const reason = status.state === 'held' ? 'certificateHold' : status.reason;
  return { date: new Date(status.date), reason: reason === 'unspecified' ? undefined : reason };
}

export function describeEntry(
  { certificates, statuses }: Ledger,
  serialNumber: string,
): LedgerEntry {
  const record = certificates.get(serialNumber);
  const { date, reason } = revocationOf(statuses.get(serialNumber)) ?? {};
  return {
    serialNumber,
    ...(record && describeRecord(record)),
    ...(date && { revocation: { date, ...(reason && { reason }) } }),
  };
}

function describeRecord(record: IssuedRecord): Omit<LedgerEntry, 'serialNumber'> {
  const { subject, validity } = fromRecord(record);
  return { subject: formatName(subject), fingerprint: record.fingerprint, ...validity };
}

export function describeEntries(ledger: Ledger): LedgerEntry[] {
  const serialNumbers = new Set([...ledger.certificates.keys(), ...ledger.statuses.keys()]);
  return Array.from(serialNumbers, (serialNumber) => describeEntry(ledger, serialNumber));
}

/** For the key of each entry, by its fingerprint: the serial numbers that are neither revoked nor expired. */
export function validCertificatesOf(
  { certificates, statuses }: Ledger,
  entries: LedgerEntry[],
): Map<string | undefined, string[]> {
  const valid = new Map(entries.map(({ fingerprint }) => [fingerprint, [] as string[]]));
  const now = new Date();
  for (const [serialNumber, record] of certificates) {
    const serialNumbers = valid.get(record.fingerprint);
    const isInForce = serialNumbers && !revocationOf(statuses.get(serialNumber));
    if (isInForce && fromRecord(record).validity.notAfter >= now) {
      serialNumbers.push(serialNumber);
    }
  }
  return valid;
}

/**
 * What a CA's ledger says. It needs no key.
 *
 * @param ledger Its text, or the bytes of its file.
 * @throws `ERR_INVALID_FORMAT` if it is damaged, of a later version, or no ledger.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createSelfSigned, openAuthority, readLedger } from 'picnic-pq/x509';
 *
 * let ledger;
 * const store = { update: async (change) => void (ledger = await change(ledger)) };
 * const { secretKey } = keygen();
 * const certificate = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * await (await openAuthority({ certificate, secretKey, store })).crl({ isFirst: true });
 * readLedger(ledger).crlNumber; // => 1
 * ```
 */
export function readLedger(ledger: Encoded): LedgerInfo {
  const decoded = decodeLedger(ledger);
  return {
    fingerprint: decoded.ca,
    crlNumber: toCrlNumber(decoded.lastCrl?.number),
    certificates: describeEntries(decoded),
  };
}
