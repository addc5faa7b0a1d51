/** What an authority's papers say, for showing. */

import type { KeyInfo } from 'picnic-pq/vault';
import { type LedgerEntry, readCrl, readLedger } from 'picnic-pq/x509';
import { type Papers, papersOf } from '../keys/papers.ts';

const read = new WeakMap<Papers, LedgerEntry[]>();

/** The newest first. */
export function recordsOf(key: KeyInfo): LedgerEntry[] {
  const held = papersOf(key);
  if (!read.has(held)) {
    read.set(held, held.ledger ? readLedger(held.ledger).certificates.reverse() : []);
  }
  return read.get(held) as LedgerEntry[];
}

export function isStoredCrlBehind(key: KeyInfo): boolean {
  return isCrlBehind(recordsOf(key), papersOf(key).list);
}

/** Whether the ledger has a revocation that the CRL does not show as it is. */
export function isCrlBehind(entries: LedgerEntry[], crl: string | undefined): boolean {
  const shown = new Map(crl ? readCrl(crl).revoked.map((each) => [each.serialNumber, each]) : []);
  return entries.some(({ serialNumber, revocation }) => {
    const entry = shown.get(serialNumber);
    return revocation && (!entry || entry.reason !== revocation.reason);
  });
}
