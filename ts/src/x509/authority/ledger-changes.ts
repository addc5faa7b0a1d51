/** The changes to a ledger. None loses a certificate, and only a release ends a hold. */

import { toHex } from '../../arguments/bytes.ts';
import { fromHex } from '../../formats/bytes.ts';
import { type Crl, type CrlEntry, MAX_ENTRIES, writeEntry } from '../../formats/x509/crl.ts';
import {
  emptyLedger,
  type Ledger,
  ledgerFull,
  type StatusRecord,
  toLedgerTime,
} from '../../formats/x509/ledger.ts';
import { isCompromise, type Revoked, revokedAgain, stricter } from '../revocation-reasons.ts';
import { checkCrlSize, lifetimeOf, MAX_ENTRY_BYTES } from '../sign-crl.ts';
import { revocationOf } from './ledger-entries.ts';
import type { MergeResult } from './types.ts';

const MAX_CERTIFICATES = 200_000;
/** What is left of a ledger's limit is for revocations, which must not fail for want of room. */
const MAX_CERTIFICATE_BYTES = 160 * 2 ** 20;
/** Of a line, beside the certificate itself. */
const ISSUED_LINE_BYTES = 128;
/** Of a CRL's entry, beside its serial number. */
const MOST_ENTRY_BYTES = 40;

export function nextCrlNumber({ lastCrl }: Ledger): bigint {
  return (lastCrl?.number ?? 0n) + 1n;
}

export function checkRoomToIssue({ certificates }: Ledger): void {
  let bytes = 0;
  for (const { toBeSigned } of certificates.values()) {
    bytes += ISSUED_LINE_BYTES + toBeSigned.length;
  }
  if (certificates.size >= MAX_CERTIFICATES || bytes >= MAX_CERTIFICATE_BYTES) {
    throw ledgerFull(
      `${MAX_CERTIFICATES} certificates, of ${MAX_CERTIFICATE_BYTES / 2 ** 20} MiB in all`,
    );
  }
}

/** A revocation that no CRL could hold would keep the CA from making any. */
export function checkFitsCrl(ledger: Ledger): void {
  let mostBytes = 0;
  for (const serialNumber of ledger.statuses.keys()) {
    mostBytes += MOST_ENTRY_BYTES + serialNumber.length / 2;
  }
  if (ledger.statuses.size > MAX_ENTRIES || mostBytes > MAX_ENTRY_BYTES) {
    checkCrlSize(crlEntriesOf(ledger));
  }
}

/**
 * Each in DER. A certificate stays there after it has expired, since time-stamped signatures
 * outlast it.
 */
export function crlEntriesOf({ statuses }: Ledger): Uint8Array[] {
  return [...statuses].flatMap(([serialNumber, status]) => {
    const revocation = revocationOf(status);
    return revocation ? [writeEntry({ serialNumber: fromHex(serialNumber), ...revocation })] : [];
  });
}

/** Whether that changed anything. */
export function recordRevocation(
  ledger: Ledger,
  serialNumber: string,
  revocation: Revoked,
): boolean {
  const before = ledger.statuses.get(serialNumber);
  const earlier = revocationOf(before);
  const after = toStatus(
    earlier ? revokedAgain(earlier, revocation) : revocation,
    nextCrlNumber(ledger),
  );
  ledger.statuses.set(serialNumber, after);
  return !isSameRevocation(before, after);
}

/** The revocation of each compromised key, by its fingerprint. */
export function compromisedKeys({ certificates, statuses }: Ledger): Map<string, Revoked> {
  const keys = new Map<string, Revoked>();
  for (const [serialNumber, status] of statuses) {
    const isStolen = status.state === 'revoked' && isCompromise(status.reason);
    const fingerprint = isStolen && certificates.get(serialNumber)?.fingerprint;
    if (fingerprint) {
      const revocation = revocationOf(status) as Revoked;
      keys.set(fingerprint, stricter(keys.get(fingerprint) ?? revocation, revocation));
    }
  }
  return keys;
}

/** A thief has every certificate of the key. Gives the serial numbers of those that this revokes. */
export function revokeCompromisedKeys(ledger: Ledger): string[] {
  const keys = compromisedKeys(ledger);
  const revoked: string[] = [];
  for (const [serialNumber, { fingerprint }] of keys.size > 0 ? ledger.certificates : []) {
    const revocation = keys.get(fingerprint);
    if (revocation && recordRevocation(ledger, serialNumber, revocation)) {
      revoked.push(serialNumber);
    }
  }
  return revoked;
}

/**
 * What a CRL shows of its CA's ledger. A hold that an earlier CRL showed, and this one lacks, was
 * released.
 */
export function ledgerShownBy(crl: Crl, entries: CrlEntry[], own: Ledger): Ledger {
  const number = crl.number ?? 0n;
  const shown = emptyLedger(own.ca);
  shown.lastCrl = { number, seconds: lifetimeOf(crl) / 1000 };
  for (const { serialNumber, invalidSince, reason } of entries) {
    const status = toStatus({ date: new Date(invalidSince), reason }, number);
    const serial = toHex(serialNumber);
    shown.statuses.set(serial, prevailing(shown.statuses.get(serial), status));
  }
  const madeAt = toLedgerTime(crl.thisUpdate);
  for (const [serial, status] of own.statuses) {
    // After a restore, a CRL can have a greater number than a hold that came later.
    const wasShown = status.state === 'held' && isPublished(status, own) && status.date <= madeAt;
    if (wasShown && !shown.statuses.has(serial)) {
      shown.statuses.set(serial, { state: 'released', crlNumber: number });
    }
  }
  return shown;
}

export function mergeInto(ledger: Ledger, other: Ledger): MergeResult {
  const unpublished = [ledger, other].flatMap(unpublishedHolds);
  const newCertificates = [...other.certificates].filter(
    ([serial]) => !ledger.certificates.has(serial),
  );
  for (const [serial, record] of newCertificates) {
    ledger.certificates.set(serial, record);
  }
  let [revocations, releases] = [0, 0];
  for (const [serial, status] of other.statuses) {
    const before = ledger.statuses.get(serial);
    const after = prevailing(before, status);
    ledger.statuses.set(serial, after);
    if (!isSameRevocation(before, after)) {
      revocations += Number(after.state !== 'released');
      releases += Number(after.state === 'released');
    }
  }
  const hasLaterCrl = !!other.lastCrl && other.lastCrl.number > (ledger.lastCrl?.number ?? -1n);
  if (hasLaterCrl) {
    ledger.lastCrl = other.lastCrl;
  }
  // No CRL has shown these yet, so none that lacks them may later be taken for their release.
  for (const serial of unpublished) {
    const status = ledger.statuses.get(serial);
    if (status?.state === 'held') {
      ledger.statuses.set(serial, { ...status, crlNumber: nextCrlNumber(ledger) });
    }
  }
  revocations += revokeCompromisedKeys(ledger).length;
  const certificates = newCertificates.length;
  const wasBehind = hasLaterCrl || certificates + revocations + releases > 0;
  return { wasBehind, certificates, revocations, releases };
}

function unpublishedHolds(ledger: Ledger): string[] {
  return [...ledger.statuses]
    .filter(([, status]) => status.state === 'held' && !isPublished(status, ledger))
    .map(([serial]) => serial);
}

function isPublished({ crlNumber }: { crlNumber: bigint }, ledger: Ledger): boolean {
  return crlNumber < nextCrlNumber(ledger);
}

/** A revocation is final. Of holds and releases the later CRL's wins, and a tie stays held. */
function prevailing(own: StatusRecord | undefined, other: StatusRecord): StatusRecord {
  if (!own) {
    return other;
  }
  if (own.state === 'revoked' && other.state === 'revoked' && !isSameRevocation(own, other)) {
    return toStatus(stricter(revocationOf(own) as Revoked, revocationOf(other) as Revoked), 0n);
  }
  if (own.state === 'revoked' || other.state === 'revoked') {
    return own.state === 'revoked' ? own : other;
  }
  if (own.crlNumber === other.crlNumber) {
    return own.state === 'held' ? own : other;
  }
  return own.crlNumber > other.crlNumber ? own : other;
}

function toStatus({ date, reason = 'unspecified' }: Revoked, crlNumber: bigint): StatusRecord {
  return reason === 'certificateHold'
    ? { state: 'held', date: toLedgerTime(date), crlNumber }
    : { state: 'revoked', date: toLedgerTime(date), reason };
}

/** Whether a CRL would show the two alike. */
function isSameRevocation(first: StatusRecord | undefined, second: StatusRecord): boolean {
  const [a, b] = [first, second].map((each) => (each?.state === 'released' ? undefined : each));
  const reasonOf = (each: typeof a) => (each?.state === 'revoked' ? each.reason : each?.state);
  return a?.date === b?.date && reasonOf(a) === reasonOf(b);
}
