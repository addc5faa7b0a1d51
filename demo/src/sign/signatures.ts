/** The signatures that were made here. They are kept until the user removes them. */

import { computed, signal } from '@preact/signals';
import { readSignature } from 'picnic-pq/document';
import { download } from '../page/files.ts';
import { toFileName } from '../page/text.ts';
import { Table } from '../storage/table.ts';

export interface Signature {
  readonly id: string;
  /** The name of the file that it signs. */
  readonly name: string;
  readonly keyLabel: string;
  readonly der: Uint8Array<ArrayBuffer>;
  readonly signers: number;
  /** Whether each signer has a time-stamp. */
  readonly isStamped: boolean;
  /** In milliseconds since 1970. */
  readonly madeAt: number;
  /** Whether it was downloaded as it is now. */
  readonly isSaved: boolean;
}

/** Browsers change such a name when they save it, and the command would not find the file. */
const ALTERED_NAME = /^[.~\s]|["*:<>?\\|]/;

export const kept = new Table<Signature>('signatures');
/** Those that the storage would not take. */
export const unkept = signal<Signature[]>([]);

export const signatures = computed(() => {
  const all = [...(kept.rows.value?.values() ?? []), ...unkept.value];
  const latest = new Map(all.map((signature) => [signature.id, signature]));
  return [...latest.values()].sort((a, b) => a.madeAt - b.madeAt);
});

function warnOfLoss(event: Event): void {
  event.preventDefault();
}

// Only while it is needed, as the listener keeps a page out of Firefox's cache for Back.
unkept.subscribe((list) => {
  const isAtRisk = list.some(({ isSaved }) => !isSaved);
  (isAtRisk ? addEventListener : removeEventListener)('beforeunload', warnOfLoss);
});

/** What a signature has after each change. */
export function fresh(
  der: Signature['der'],
): Omit<Signature, 'id' | 'name' | 'keyLabel' | 'madeAt'> {
  const { signers, unreadableSigners = 0 } = readSignature(der);
  const isStamped = signers.every(({ claimedStampTime }) => claimedStampTime);
  return { der, signers: signers.length + unreadableSigners, isStamped, isSaved: false };
}

export async function keep(...list: Signature[]): Promise<void> {
  const byId = new Map(list.map((signature) => [signature.id, signature]));
  const failed = await kept
    .change([...byId.keys()], (_, id) => byId.get(id))
    .then(
      () => [],
      () => list,
    );
  unkept.value = [...unkept.value.filter(({ id }) => !byId.has(id)), ...failed];
}

export async function discard(list: Signature[]): Promise<void> {
  const ids = new Set(list.map(({ id }) => id));
  unkept.value = unkept.value.filter(({ id }) => !ids.has(id));
  if (kept.rows.value) {
    await kept.delete([...ids]);
  }
}

export function needsArchive({ name }: Signature): boolean {
  return ALTERED_NAME.test(name);
}

/** As a file of its own, or else as a ZIP archive. */
export async function save(list: Signature[]): Promise<void> {
  const [first] = list;
  if (list.length === 1 && !needsArchive(first)) {
    download(`${first.name}.p7s`, first.der);
  } else {
    download('signatures.zip', await archiveOf(list));
  }
  await keep(...list.map((signature) => ({ ...signature, isSaved: true })));
}

async function archiveOf(list: Signature[]): Promise<Uint8Array<ArrayBuffer>> {
  const { zipSync } = await import('./zip.ts');
  const entries: Record<string, Uint8Array> = {};
  const uses = new Map<string, number>();
  for (const { name, der } of list) {
    const fileName = `${toFileName(name).replaceAll('\\', '_')}.p7s`;
    // A second file of one name goes in a folder. Many disks ignore case.
    const use = (uses.get(fileName.toLowerCase()) ?? 0) + 1;
    uses.set(fileName.toLowerCase(), use);
    entries[use === 1 ? fileName : `${use}/${fileName}`] = der;
  }
  // Signatures do not compress.
  return zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>;
}
