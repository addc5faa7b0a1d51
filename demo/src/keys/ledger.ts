/** The library's authority, over the ledger in a key's papers. */

import { PicnicError } from 'picnic-pq';
import type { KeyInfo } from 'picnic-pq/vault';
import { type Authority, openAuthority, readCrl, type Signer } from 'picnic-pq/x509';
import { changePapers, needsHistory, type Papers, papersOf, readPapers } from './papers.ts';

/** Stands in for a key where nothing is to be signed, so that no passphrase is asked for. */
export function locked({ publicKey }: KeyInfo): Signer {
  return {
    publicKey,
    sign: () => Promise.reject(new PicnicError('ERR_KEY_LOCKED', 'It is locked.')),
  };
}

/** Gives the other papers that change with the ledger. `ledger` gives its text as it is by then. */
type LedgerWork = (
  authority: Authority,
  before: Papers,
  ledger: () => string,
) => Promise<Partial<Papers>>;

/**
 * The ledger and the other papers are stored in one transaction, so a revocation is never kept
 * without its CRL. Nothing that `work` makes may leave the page before this resolves.
 */
export function changeLedger(
  key: KeyInfo & Partial<Signer>,
  work: LedgerWork,
  newCertificates?: string[],
): Promise<void> {
  // The lock keeps two tabs from dropping each other's records.
  return navigator.locks.request(`ledger of ${key.fingerprint}`, async () => {
    const before = await readPapers(key);
    const certificates = newCertificates ?? before.certificates;
    let { ledger } = before;
    const authority = await openAuthority({
      certificate: certificates[0],
      signer: key.sign ? (key as Signer) : locked(key),
      store: {
        async update(change) {
          ledger = await change(ledger);
        },
      },
    });
    const isUpToDate = before.ledger !== undefined && !newCertificates;
    const isWhole = isUpToDate || (await takeIn(authority, before));
    const changes = await work(authority, before, () => ledger as string);
    await changePapers(key, () => ({
      certificates,
      needsHistory: needsHistory(before) || !isWhole,
      ...changes,
      ledger,
    }));
  });
}

/**
 * Says whether all were taken. Any that are in another name stay in the papers until theirs is
 * back.
 */
async function takeIn(authority: Authority, { issued, list }: Papers): Promise<boolean> {
  const files = list ? [...issued, list] : issued;
  const outcomes = await Promise.allSettled(files.map((file) => authority.merge(file)));
  return outcomes.every(({ status }) => status === 'fulfilled');
}

/**
 * Gives each authority from before there were ledgers its own. One that fails is tried at its next
 * use.
 */
export async function makeMissingLedgers(keys: KeyInfo[]): Promise<void> {
  const lacking = keys.filter((key) => {
    const { ledger, certificates } = papersOf(key);
    return key.purpose === 'certificates' && certificates.length > 0 && ledger === undefined;
  });
  await Promise.allSettled(lacking.map((key) => changeLedger(key, async () => ({}))));
}

/** Of an authority's CRLs, the one that it made last. */
export function latestCrl(...crls: (string | undefined)[]): string | undefined {
  const numberOf = (crl: string) => Number(readCrl(crl).number ?? 0);
  return crls.filter((crl) => crl !== undefined).sort((a, b) => numberOf(b) - numberOf(a))[0];
}
