/** The list of those whom the user trusts. */

import { crlToPem } from 'picnic-pq/x509';
import { readSmall } from '../page/files.ts';
import { Table } from '../storage/table.ts';
import { isAmong } from './anchors.ts';
import { withList } from './lists.ts';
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

export async function addList(id: string, file: File): Promise<void> {
  const pem = crlToPem(await readSmall(file, 'a revocation list'));
  const { anchors = [], lists: held = [] } = (await trusted.get(id)) ?? {};
  const kept = await withList({ anchors, lists: held }, pem);
  // Another tab may have added one meanwhile.
  await changeParty(id, ({ lists }) => ({
    lists: [...new Set([...lists.filter((each) => !held.includes(each)), ...kept])],
  }));
}
