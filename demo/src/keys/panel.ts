/** The user's keys: which one is picked, and what can be done with it. */

import { exportPublicKey } from 'picnic-pq/keys';
import { type ListedKey, openVault, type Vault } from 'picnic-pq/vault';
import { byId } from '../page/dom.ts';
import { download } from '../page/files.ts';
import { reasonFor } from '../page/reasons.ts';
import {
  askToBackUp,
  askToCreate,
  askToDelete,
  askToImport,
  askToUnlock,
  type DocumentKey,
  labelOf,
} from './dialogs.ts';
import { showKeys } from './list.ts';

export interface KeyPanel {
  /** The picked key, made or unlocked first if need be. Undefined if it is gone, or the user declines. */
  signer(): Promise<DocumentKey | undefined>;
}

const KEY_IS_GONE =
  'The key that you picked is gone: another tab may have deleted it. Pick, make or import one.';

export function startKeyPanel(): KeyPanel {
  const opening = openVault();
  const problem = byId('keys-problem');
  const handles = new Map<string, DocumentKey>();
  let keys: ListedKey[] = [];
  let pickedFingerprint: string | undefined;

  const picked = () => keys.find((key) => key.fingerprint === pickedFingerprint);
  // No other key takes its place, or the user would sign with one that they never chose.
  const isPickedGone = () => pickedFingerprint !== undefined && !picked();

  async function refresh(vault: Vault): Promise<void> {
    const [listed, isPersistent] = await Promise.all([vault.list(), vault.isPersistent()]);
    keys = listed.filter((key) => key.purpose === 'documents');
    pickedFingerprint ??= keys.at(-1)?.fingerprint;
    showKeys(keys, picked());
    byId('not-persistent').hidden = isPersistent || keys.length === 0;
  }

  /** Does some work, and shows the keys as they are afterwards. */
  async function withVault<Result>(work?: (vault: Vault) => Promise<Result>) {
    try {
      const vault = await opening;
      const result = await work?.(vault);
      await refresh(vault);
      problem.textContent = isPickedGone() ? KEY_IS_GONE : '';
      return result;
    } catch (error) {
      problem.textContent = reasonFor(error);
      return undefined;
    }
  }

  function pick(handle: DocumentKey | undefined): DocumentKey | undefined {
    if (handle) {
      handles.set(handle.fingerprint, handle);
      pickedFingerprint = handle.fingerprint;
    }
    return handle;
  }

  function onAction(id: string, work: (vault: Vault, key: ListedKey) => Promise<unknown>): void {
    byId(id).addEventListener('click', () =>
      withVault((vault) => work(vault, picked() as ListedKey)),
    );
  }

  onAction('new-key', (vault) => askToCreate(vault).then(pick));
  onAction('import-key', (vault) => askToImport(vault).then(pick));
  onAction('lock-key', (vault, key) =>
    key.locked ? askToUnlock(vault, key).then(pick) : vault.lock(key.fingerprint),
  );
  onAction('save-public-key', async (_, key) => {
    download(`${labelOf(key)}.pub`, exportPublicKey(key.publicKey, 'pem'));
  });
  onAction('back-up-key', async (vault, key) => {
    const backup = await askToBackUp(vault, key);
    if (backup) {
      download(`${labelOf(key)}.key`, backup);
    }
  });
  onAction('delete-key', async (vault, key) => {
    if (await askToDelete(vault, key)) {
      pickedFingerprint = undefined;
      // The button that had the focus may be about to go.
      byId('new-key').focus();
    }
  });

  byId('keys').addEventListener('change', ({ target }) => {
    pickedFingerprint = (target as HTMLInputElement).value;
    problem.textContent = '';
    showKeys(keys, picked());
  });
  // Another tab may have added or deleted a key.
  document.addEventListener('visibilitychange', () => withVault());
  // The vault locks its keys when the page is left, and Back may restore the page as it was.
  addEventListener('pageshow', () => withVault());
  withVault();

  async function unlockPicked(vault: Vault): Promise<DocumentKey | undefined> {
    await refresh(vault);
    if (isPickedGone()) {
      return undefined;
    }
    const key = picked();
    if (!key) {
      return pick(await askToCreate(vault));
    }
    return key.locked ? pick(await askToUnlock(vault, key)) : handles.get(key.fingerprint);
  }

  return {
    async signer() {
      const signer = await withVault(unlockPicked);
      if (problem.textContent) {
        // On a phone, the Sign button is far below.
        problem.scrollIntoView({ block: 'nearest' });
      }
      return signer;
    },
  };
}
