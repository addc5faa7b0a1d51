/** What belongs to a key and is not secret. It is kept apart, so the vault's records never change. */

import { fingerprint } from 'picnic-pq';
import type { KeyInfo } from 'picnic-pq/vault';
import { type CertificateInfo, certificateToPem, readCertificates } from 'picnic-pq/x509';
import { Table } from '../storage/table.ts';

/** All certificates and lists are PEM. */
export interface Papers {
  /** The key's own, and then those that link it to a root. */
  readonly certificates: string[];
  /** An authority's: the certificates that it has issued here. */
  readonly issued: string[];
  /** An authority's latest revocation list. */
  readonly list?: string;
  readonly isBackedUp: boolean;
}

/** A key that was stored before there were papers has these. */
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

export function changePapers(
  key: KeyInfo,
  change: (old: Papers) => Partial<Papers>,
): Promise<void> {
  return papers.change([key.fingerprint], (old = NONE) => ({ ...old, ...change(old) }));
}

export function certificateOf(key: KeyInfo): CertificateInfo | undefined {
  const [own] = papersOf(key).certificates;
  return own ? readCertificates(own)[0] : undefined;
}

/** Takes the key's own certificate, the one that lasts longest, and the authorities' beside it. */
export function keepCertificates(key: KeyInfo, given: CertificateInfo[]): Promise<void> {
  const isOwn = ({ publicKey }: CertificateInfo) =>
    publicKey !== undefined && fingerprint(publicKey) === key.fingerprint;
  const [own] = given.filter(isOwn).sort((a, b) => b.notAfter.getTime() - a.notAfter.getTime());
  if (!own) {
    throw new Error('That certificate is for another key.');
  }
  if (own.ca !== (key.purpose === 'certificates')) {
    throw new Error(
      own.ca
        ? "That is an authority's certificate, which cannot sign documents. Ask for an ordinary one."
        : "That is not an authority's certificate. Ask for one that may issue certificates.",
    );
  }
  const chain = [own, ...given.filter((each) => each.ca && !isOwn(each))];
  return changePapers(key, () => ({ certificates: chain.map(({ der }) => certificateToPem(der)) }));
}
