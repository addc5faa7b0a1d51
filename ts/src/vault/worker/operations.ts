/** The vault's operations. Unlocked keys live here and nowhere else. */

import { copy, type FreshBytes } from '../../arguments/bytes.ts';
import { invalidArgument, PicnicError } from '../../errors.ts';
import type { Passphrase } from '../../formats/keys/passphrase.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { importSecretKey } from '../../keys/index.ts';
import { keygen, sign } from '../../operations/picnic.ts';
import type { KeyInfo, Operations } from '../protocol.ts';
import { readBackup, writeBackup } from './backup.ts';
import { checkPurpose, wrongPurpose } from './purposes.ts';
import {
  type Description,
  describe,
  isOfLaterVersion,
  type KeyRecord,
  seal,
  toRecord,
  unseal,
} from './record.ts';
import type { Store } from './store.ts';

/** What is left out stays as it is. */
interface Change {
  readonly label?: string;
  readonly newPassphrase?: Passphrase;
}

export function createOperations(store: Store): Operations {
  const unlocked = new Map<string, { info: KeyInfo; secretKey: FreshBytes; ciphertext: string }>();

  function lock(fingerprint: string): void {
    unlocked.get(fingerprint)?.secretKey.fill(0);
    unlocked.delete(fingerprint);
  }

  /** Another tab may have deleted the key, or stored it anew, which must end its use here too. */
  function lockIfReplaced(fingerprint: string, stored: unknown): void {
    if (unlocked.get(fingerprint)?.ciphertext !== ciphertextOf(stored)) {
      lock(fingerprint);
    }
  }

  function hold(record: KeyRecord, secretKey: FreshBytes): KeyInfo {
    const info = describe(record);
    lock(info.fingerprint);
    unlocked.set(info.fingerprint, { info, secretKey, ciphertext: record.ciphertext });
    return info;
  }

  /** No one learns of a key before it is stored, so none is used and then lost. */
  async function add(secretKey: FreshBytes, description: Description, passphrase: Passphrase) {
    try {
      const record = await seal(secretKey, description, passphrase);
      const { fingerprint } = describe(record);
      const isFree = (stored: unknown) => stored === undefined || isMalformed(fingerprint, stored);
      if (!(await store.put(fingerprint, record, isFree))) {
        throw storedAlready(fingerprint, await store.get(fingerprint));
      }
      return hold(record, secretKey);
    } catch (error) {
      secretKey.fill(0);
      throw error;
    }
  }

  async function load(fingerprint: string): Promise<KeyRecord> {
    const stored = await store.get(fingerprint);
    lockIfReplaced(fingerprint, stored);
    if (stored === undefined) {
      throw new PicnicError('ERR_KEY_NOT_FOUND', 'The vault has no key with this fingerprint.');
    }
    return recordFor(fingerprint, stored);
  }

  /**
   * Sealing is too slow to do within a transaction. So if another tab has written meanwhile, this
   * starts again from that tab's record, and neither undoes its change nor revives a deleted key.
   */
  async function reseal(fingerprint: string, passphrase: Passphrase, change: Change) {
    let isStored = false;
    while (!isStored) {
      isStored = await tryToReseal(fingerprint, passphrase, change);
    }
  }

  async function tryToReseal(fingerprint: string, passphrase: Passphrase, change: Change) {
    const old = await load(fingerprint);
    const { secretKey, spelling } = await unseal(old, passphrase);
    try {
      const { label = old.label, newPassphrase = spelling } = change;
      const record = await seal(secretKey, { ...old, label }, newPassphrase);
      const isOld = (stored: unknown) => ciphertextOf(stored) === old.ciphertext;
      const isStored = await store.put(fingerprint, record, isOld);
      if (isStored && unlocked.has(fingerprint)) {
        hold(record, copy(secretKey));
      }
      return isStored;
    } finally {
      secretKey.fill(0);
    }
  }

  return {
    async list() {
      const records = await store.all();
      for (const fingerprint of unlocked.keys()) {
        lockIfReplaced(fingerprint, records.get(fingerprint));
      }
      return [...records]
        .flatMap(([fingerprint, stored]) => describeIfReadable(fingerprint, stored))
        .map((info) => ({ ...info, locked: !unlocked.has(info.fingerprint) }))
        .sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
    },

    createKey: async ({ set, purpose, label, passphrase }) =>
      add(keygen(set).secretKey, { purpose, label, createdAt: Date.now() }, passphrase),

    async importKey({ input, purpose, label, passphrase, inputPassphrase }) {
      const backup = readBackup(input);
      if (backup) {
        if (purpose !== undefined && purpose !== backup.purpose) {
          throw wrongPurpose(`This is the backup of a key for ${backup.purpose}.`);
        }
        const description = { ...backup, label: label || backup.label };
        const { secretKey } = await unseal(backup, inputPassphrase);
        return add(secretKey, description, passphrase);
      }
      if (purpose === undefined) {
        throw invalidArgument(
          "This is not a vault's backup. To import any other secret key, give its purpose.",
        );
      }
      const secretKey = await importSecretKey(input, { passphrase: inputPassphrase });
      return add(secretKey, { purpose, label, createdAt: Date.now() }, passphrase);
    },

    async unlock({ fingerprint, passphrase }) {
      const record = await load(fingerprint);
      const { secretKey } = await unseal(record, passphrase);
      return hold(record, secretKey);
    },

    changePassphrase: ({ fingerprint, passphrase, newPassphrase }) =>
      reseal(fingerprint, passphrase, { newPassphrase }),

    rename: ({ fingerprint, label, passphrase }) => reseal(fingerprint, passphrase, { label }),

    async lock({ fingerprint }) {
      for (const each of fingerprint === undefined ? [...unlocked.keys()] : [fingerprint]) {
        lock(each);
      }
    },

    async delete({ fingerprint }) {
      lock(fingerprint);
      await store.delete(fingerprint);
    },

    async backup({ fingerprint, passphrase }) {
      const record = await load(fingerprint);
      const { secretKey, spelling } = await unseal(record, passphrase);
      try {
        // The same bytes must open both of the backup's blocks.
        return await writeBackup(record, secretKey, spelling);
      } finally {
        secretKey.fill(0);
      }
    },

    async sign({ fingerprint, message, context }) {
      await load(fingerprint);
      const key = unlocked.get(fingerprint);
      if (!key) {
        throw new PicnicError(
          'ERR_KEY_LOCKED',
          'The key is locked. Unlock it with its passphrase.',
        );
      }
      checkPurpose(key.info, message, context !== undefined);
      return sign(message, key.secretKey, { context });
    },
  };
}

/** Each sealing has a new salt and IV, so this tells a record from every other. */
function ciphertextOf(stored: unknown): string | undefined {
  return (stored as KeyRecord | undefined)?.ciphertext;
}

function recordFor(fingerprint: string, stored: unknown): KeyRecord {
  const record = toRecord(stored);
  if (describe(record).fingerprint !== fingerprint) {
    throw invalidFormat("The key's record is that of another key. Import a backup to replace it.");
  }
  return record;
}

/** One damaged record must not hide the other keys. Unlocking it says what is wrong. */
function describeIfReadable(fingerprint: string, stored: unknown): KeyInfo[] {
  try {
    return [describe(recordFor(fingerprint, stored))];
  } catch (error) {
    if (['ERR_INVALID_FORMAT', 'ERR_INVALID_KEY'].includes((error as PicnicError).code)) {
      return [];
    }
    throw error;
  }
}

/** A later version's record is unreadable only to this one, so it must never be overwritten. */
function isMalformed(fingerprint: string, stored: unknown): boolean {
  return !isOfLaterVersion(stored) && describeIfReadable(fingerprint, stored).length === 0;
}

function storedAlready(fingerprint: string, stored: unknown): PicnicError {
  if (isOfLaterVersion(stored)) {
    return invalidFormat(
      'This key is stored here already, by a later version of picnic-pq. Use that version to open it.',
    );
  }
  const message = `The key ${fingerprint} is in the vault already. To replace it, delete it first.`;
  return Object.assign(new PicnicError('ERR_KEY_EXISTS', message), { fingerprint });
}
