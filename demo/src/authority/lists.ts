/** An authority's revocation list. Each change makes the next one. */

import { createCrl, crlToPem, type Revocation, readCrl, verifyCrl } from 'picnic-pq/x509';
import type { SignerKey } from '../keys/dialogs.tsx';
import { changePapers, readPapers } from '../keys/papers.ts';

interface Change {
  revoked?: Revocation[];
  days?: number;
  /** A list of this authority that was made elsewhere. Nothing that either revokes is lost. */
  mergeWith?: string;
}

/** The lock keeps two tabs from extending one list, and so dropping each other's entries. */
export function renewList(signer: SignerKey, change: Change): Promise<string> {
  return navigator.locks.request(`list of ${signer.fingerprint}`, async () => {
    const { certificates, list } = await readPapers(signer);
    const { revoked = [], days, mergeWith } = change;
    const [issuer] = certificates;
    if (mergeWith) {
      await verifyCrl(mergeWith, { issuer });
    }
    const [previous, older] = [list, mergeWith]
      .filter((each) => each !== undefined)
      .sort((a, b) => numberOf(b) - numberOf(a));
    const entries = [...(older ? readCrl(older).revoked : []), ...revoked];
    const next = crlToPem(await createCrl({ issuer, signer, days, previous, revoked: entries }));
    await changePapers(signer, () => ({ list: next }));
    return next;
  });
}

function numberOf(list: string): number {
  return Number(readCrl(list).number ?? 0);
}
