/** The list of those whom the user trusts. */

import { type CrlInfo, crlToPem, readCrl } from 'picnic-pq/x509';
import { readSmall } from '../page/files.ts';
import { Table } from '../storage/table.ts';
import { isAmong } from './anchors.ts';
import type { Party } from './party.ts';

export const trusted = new Table<Party>('trusted');

export function parties(): Party[] {
  return [...(trusted.rows.value?.values() ?? [])];
}

export async function trust(party: Party): Promise<void> {
  const holder = parties().find(
    ({ role, anchors }) =>
      role === party.role && party.anchors.some((anchor) => isAmong(anchor, anchors)),
  );
  if (holder) {
    throw new Error(`You trust this already, as “${holder.name}”.`);
  }
  await trusted.change([crypto.randomUUID()], () => party);
}

export function changeParty(id: string, change: (old: Party) => Partial<Party>): Promise<void> {
  return trusted.change([id], (old) => old && { ...old, ...change(old) });
}

/** It replaces its issuer's earlier list. Whether it is genuine is checked at each use. */
export async function addList(id: string, file: File): Promise<void> {
  const pem = crlToPem(await readSmall(file, 'a revocation list'));
  const list = readCrl(pem);
  const held = ((await trusted.get(id))?.lists ?? []).map((each) => readCrl(each));
  if (held.some((each) => each.issuer === list.issuer && isOlder(list, each))) {
    throw new Error('You have a newer list from this issuer already.');
  }
  await changeParty(id, ({ lists }) => ({
    lists: [...lists.filter((each) => readCrl(each).issuer !== list.issuer), pem],
  }));
}

function isOlder(list: CrlInfo, other: CrlInfo): boolean {
  return list.thisUpdate < other.thisUpdate || (list.number ?? 0) < (other.number ?? 0);
}
