/** The records in IndexedDB. Each key is one record, which is written whole and never edited. */

import { type IDBPObjectStore, openDB } from 'idb';
import { isErrorNamed, PicnicError } from '../../errors.ts';
import { startDeadline } from '../../runtime/deadline.ts';

const KEYS = 'keys';

export interface Store {
  /** By fingerprint. */
  all(): Promise<Map<string, unknown>>;
  get(fingerprint: string): Promise<unknown>;
  /**
   * Writes the record if `mayReplace` accepts what is there, which may be nothing. It resolves once
   * the record is on the disk, and says whether it wrote.
   */
  put(
    fingerprint: string,
    record: object,
    mayReplace: (stored: unknown) => boolean,
  ): Promise<boolean>;
  delete(fingerprint: string): Promise<void>;
}

type Work<Mode extends IDBTransactionMode, Result> = (
  keys: IDBPObjectStore<unknown, [typeof KEYS], typeof KEYS, Mode>,
) => Promise<Result>;

export function openStore(vaultName: string): Store {
  const name = `picnic-pq vault: ${vaultName}`;

  /** It gives up on a stalled database, which would hold back every later call, even a lock. */
  async function transact<Mode extends IDBTransactionMode, Result>(
    mode: Mode,
    work: Work<Mode, Result>,
  ): Promise<Result> {
    let cancelDeadline = (): void => {};
    const abandon = new AbortController();
    const stalled = new Promise<never>((_, reject) => {
      cancelDeadline = startDeadline(() => {
        reject(new DOMException('Another tab holds the database.', 'TimeoutError'));
        abandon.abort();
      });
    });
    try {
      // Firefox may freeze a page for Back in the middle of its worker's transaction, which then
      // blocks every other page. It freezes none that holds a lock, and a shared one delays nobody.
      const finished = navigator.locks.request(name, { mode: 'shared' }, () =>
        runTransaction(name, mode, work, abandon.signal),
      );
      return await Promise.race([stalled, finished]);
    } catch (error) {
      throw error instanceof PicnicError ? error : storageFailure(error as Error);
    } finally {
      cancelDeadline();
    }
  }

  return {
    all: () =>
      transact('readonly', async (keys) => {
        const [names, records] = await Promise.all([keys.getAllKeys(), keys.getAll()]);
        return new Map(names.map((name, index) => [String(name), records[index]]));
      }),
    get: (fingerprint) => transact('readonly', (keys) => keys.get(fingerprint)),
    put: (fingerprint, record, mayReplace) =>
      transact('readwrite', async (keys) => {
        if (!mayReplace(await keys.get(fingerprint))) {
          return false;
        }
        await keys.put(record, fingerprint);
        return true;
      }),
    delete: (fingerprint) => transact('readwrite', (keys) => keys.delete(fingerprint)),
  };
}

/** A connection is never kept: the browser may close it, and it would block other tabs' upgrades. */
async function runTransaction<Mode extends IDBTransactionMode, Result>(
  name: string,
  mode: Mode,
  work: Work<Mode, Result>,
  signal: AbortSignal,
): Promise<Result> {
  const database = await openDB(name, 1, { upgrade: (fresh) => fresh.createObjectStore(KEYS) });
  try {
    signal.throwIfAborted();
    const transaction = database.transaction(KEYS, mode, { durability: 'strict' });
    signal.addEventListener('abort', () => {
      try {
        transaction.abort();
      } catch (error) {
        // One that is committing already cannot be aborted, and its record will be whole.
        if (!isErrorNamed(error, 'InvalidStateError')) {
          throw error;
        }
      }
    });
    const [result] = await Promise.all([work(transaction.store), transaction.done]);
    return result;
  } finally {
    database.close();
  }
}

function storageFailure({ name }: Error): PicnicError {
  if (name === 'QuotaExceededError') {
    return new PicnicError(
      'ERR_STORAGE_FULL',
      'The browser has no room for the key, so it was not stored. Free some space.',
    );
  }
  return new PicnicError(
    'ERR_VAULT_UNAVAILABLE',
    `IndexedDB failed with ${name}. Check that this site may store data, and try again.`,
  );
}
