/** The keys of one purpose, and which of them the user has picked. */

import { computed, type Signal } from '@preact/signals';
import type { KeyHandle, KeyInfo } from 'picnic-pq/vault';
import { setting } from '../storage/setting.ts';
import { askToCreate, askToUnlock, type SignerKey, type SignerPurpose } from './dialogs.tsx';
import { stored, withVault } from './vault.ts';

const handles = new Map<string, KeyHandle>();

export class Keyring {
  /** A fingerprint. Only the user changes it, or they would sign with a key that they never chose. */
  readonly choice: Signal<string>;

  readonly keys = computed(() => stored.keys.value?.filter((key) => key.purpose === this.purpose));
  readonly picked = computed(() =>
    this.keys.value?.find((key) => key.fingerprint === this.choice.value),
  );

  constructor(readonly purpose: SignerPurpose) {
    this.choice = setting(`key for ${purpose}`);
  }

  /** Picks a key that was just made, imported or unlocked. */
  adopt(handle: SignerKey | undefined): SignerKey | undefined {
    if (handle) {
      handles.set(handle.fingerprint, handle);
      this.choice.value = handle.fingerprint;
    }
    return handle;
  }

  /** The picked key, made or unlocked first if need be. Undefined if the user declines. */
  async signer(): Promise<SignerKey | undefined> {
    const listed = await withVault((vault) => vault.list());
    const key = listed.find(({ fingerprint }) => fingerprint === this.choice.value);
    if (key) {
      return key.locked ? this.adopt(await askToUnlock(key)) : handleFor(key);
    }
    if (listed.some(({ purpose }) => purpose === this.purpose)) {
      throw new Error('Pick the key to sign with first.');
    }
    return this.adopt(await askToCreate(this.purpose));
  }
}

/** With the label that the key has now. */
function handleFor({ fingerprint, label }: KeyInfo): SignerKey {
  return { ...(handles.get(fingerprint) as SignerKey), label };
}
