/** The records in IndexedDB. Each key is one record, which is written once and never changed. */

import { type IDBPObjectStore, openDB } from 'idb';
import { PicnicError } from '../../errors.ts';

const KEYS = 'keys';

export interface Store {
  /** By fingerprint. */
  all(): Promise<Map<string, unknown>>;
  get(fingerprint: string): Promise<unknown>;
  /** Resolves once the record is on the disk, and never replaces one. */
  add(fingerprint: string, record: object): Promise<void>;
  delete(fingerprint: string): Promise<void>;
}

export function openStore(vaultName: string): Store {
  /** A connection is never kept: the browser may close it, and it would block other tabs' upgrades. */
  async function transact<Mode extends IDBTransactionMode, Result>(
    mode: Mode,
    work: (keys: IDBPObjectStore<unknown, [typeof KEYS], typeof KEYS, Mode>) => Promise<Result>,
  ): Promise<Result> {
    try {
      const database = await openDB(`picnic-pq vault: ${vaultName}`, 1, {
        upgrade: (fresh) => fresh.createObjectStore(KEYS),
      });
      try {
        const transaction = database.transaction(KEYS, mode, { durability: 'strict' });
        const [result] = await Promise.all([work(transaction.store), transaction.done]);
        return result;
      } finally {
        database.close();
      }
    } catch (error) {
      throw storageFailure(error as Error);
    }
  }

  return {
    all: () =>
      transact('readonly', async (keys) => {
        const [names, records] = await Promise.all([keys.getAllKeys(), keys.getAll()]);
        return new Map(names.map((name, index) => [String(name), records[index]]));
      }),
    get: (fingerprint) => transact('readonly', (keys) => keys.get(fingerprint)),
    add: async (fingerprint, record) => {
      await transact('readwrite', (keys) => keys.add(record, fingerprint));
    },
    delete: (fingerprint) => transact('readwrite', (keys) => keys.delete(fingerprint)),
  };
}

function storageFailure({ name }: Error): PicnicError {
  switch (name) {
    case 'ConstraintError':
      return new PicnicError('ERR_KEY_EXISTS', 'This key is in the vault already.');
    case 'QuotaExceededError':
      return new PicnicError(
        'ERR_STORAGE_FULL',
        'The browser has no room for the key, so it was not stored. Free some space.',
      );
    default:
      return new PicnicError(
        'ERR_VAULT_UNAVAILABLE',
        `IndexedDB failed with ${name}. Check that this site may store data.`,
      );
  }
}
