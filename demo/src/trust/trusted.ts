/** The list of those whom the user trusts. */

import { computed } from '@preact/signals';
import type { KeyInfo } from 'picnic-pq/vault';
import { isStoredCrlBehind } from '../authority/records.ts';
import { certificateOf, needsHistory, papersOf } from '../keys/papers.ts';
import { labelOf, stored } from '../keys/vault.ts';
import { Table } from '../storage/table.ts';
import { anchorOfCertificate, anchorOfKey, isAmong } from './anchors.ts';
import { signersOfCrl } from './crls.ts';
import type { Party } from './party.ts';

export const trusted = new Table<Party>('trusted');

export const ownParties = computed(() => stored.keys.value.flatMap(asParty));

/** A certified key is left to its authority, which may have revoked it. */
function asParty(key: KeyInfo): Party[] {
  const certificate = certificateOf(key);
  const papers = papersOf(key);
  const own = { name: labelOf(key), role: 'signatures', isOwn: true } as const;
  if (key.purpose === 'certificates' && certificate) {
    return [
      {
        ...own,
        anchors: [anchorOfCertificate(certificate, key.fingerprint)],
        lists: papers.list ? [papers.list] : [],
        isCrlInDoubt: needsHistory(papers) || isStoredCrlBehind(key),
      },
    ];
  }
  return key.purpose === 'documents' && !certificate
    ? [{ ...own, name: `${own.name} (you)`, anchors: [anchorOfKey(key.publicKey)], lists: [] }]
    : [];
}

export function parties(): Party[] {
  return [...(trusted.rows.value?.values() ?? [])];
}

export async function trust(party: Party): Promise<void> {
  const holder = parties().find(
    ({ role, anchors }) =>
      role === party.role && party.anchors.every((anchor) => isAmong(anchor, anchors)),
  );
  if (holder) {
    throw new Error(`You trust this already, as “${holder.name}”.`);
  }
  await trusted.change([crypto.randomUUID()], () => party);
}

export function changeParty(id: string, change: (old: Party) => Partial<Party>): Promise<void> {
  return trusted.change([id], (old) => old && { ...old, ...change(old) });
}

/**
 * It goes to those on the list who signed it. Gives them, and any of the user's own authorities
 * that did.
 */
export async function addCrl(crl: string): Promise<Party[]> {
  const rows = [...(trusted.rows.value ?? [])];
  const signers = await signersOfCrl(crl, [...parties(), ...ownParties.value]);
  const ids = rows.filter(([, party]) => signers.includes(party)).map(([id]) => id);
  await trusted.change(ids, (old) => old && { ...old, lists: [...new Set([...old.lists, crl])] });
  return signers;
}
