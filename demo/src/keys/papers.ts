/** What belongs to a key and is not secret. It is kept apart, so the vault's records never change. */

import type { KeyInfo } from 'picnic-pq/vault';
import { type CertificateInfo, readCertificates } from 'picnic-pq/x509';
import { Table } from '../storage/table.ts';

/** Certificates and CRLs are PEM. */
export interface Papers {
  /** The key's own, and then those that link it to a root. */
  readonly certificates: string[];
  /** An authority's record. Without one, it is made from `issued` and `list`. */
  readonly ledger?: string | undefined;
  /** The certificates that were issued here. A ledger cannot give their files out again. */
  readonly issued: string[];
  /** An authority's latest CRL. Users' storage has this name. */
  readonly list?: string | undefined;
  /** Read it with `needsHistory`. */
  readonly needsHistory?: boolean | undefined;
  readonly isBackedUp: boolean;
  /** What has happened since the last backup. */
  readonly backupPredates?: 'a change' | 'the passphrase' | undefined;
}

const NONE: Papers = { certificates: [], issued: [], isBackedUp: false };

/** By the key's fingerprint. */
export const papers = new Table<Papers>('papers');

/** As they are shown. */
export function papersOf(key: KeyInfo): Papers {
  return papers.rows.value?.get(key.fingerprint) ?? NONE;
}

/** As they are stored, for work that must not miss any. */
export async function readPapers(key: KeyInfo): Promise<Papers> {
  return (await papers.get(key.fingerprint)) ?? NONE;
}

/** A change to what a backup holds marks the last one as out of date. */
export function changePapers(
  key: KeyInfo,
  change: (old: Papers) => Partial<Papers>,
): Promise<void> {
  return papers.change([key.fingerprint], (old = NONE) => {
    const changed = { ...old, ...change(old) };
    return backedUpPartOf(changed) === backedUpPartOf(old)
      ? changed
      : { ...changed, backupPredates: changed.backupPredates ?? 'a change' };
  });
}

/**
 * Whether an authority may have revoked more than is known here. Older papers do not say, and are
 * trusted only if they have a CRL.
 */
export function needsHistory(held: Papers): boolean {
  return held.needsHistory ?? held.list === undefined;
}

/** What a backup holds beside the key. */
export function backedUpPartOf({ certificates, list = '', ledger = '' }: Papers): string {
  return certificates.join('') + list + ledger;
}

export function certificateOf(key: KeyInfo): CertificateInfo | undefined {
  const [own] = papersOf(key).certificates;
  return own ? readCertificates(own)[0] : undefined;
}
