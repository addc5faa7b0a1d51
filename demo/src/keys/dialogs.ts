/** What the user is asked about keys. */

import { PicnicError, parameterSets } from 'picnic-pq';
import { importSecretKey } from 'picnic-pq/keys';
import type { KeyHandle, KeyInfo, Vault } from 'picnic-pq/vault';
import { ask } from '../page/dialog.ts';
import { element, field } from '../page/dom.ts';
import { MAX_ENCODED_BYTES } from '../page/files.ts';
import { formatSize, nameOf } from '../page/text.ts';

export type DocumentKey = KeyHandle<'documents'>;

const purpose = 'documents';
const NO_KEY = 'That file is not a backup or a secret key, or it is damaged. Look for a .key file.';

export const labelOf = (key: KeyInfo): string => key.label || 'Unnamed key';

export function askToCreate(vault: Vault): Promise<DocumentKey | undefined> {
  const label = labelInput({ required: true });
  const passphrase = newPassphrase();
  const options = Object.values(parameterSets).map(
    ({ name, lengths }) => new Option(`${name} (up to ${formatSize(lengths.maxSignature)})`, name),
  );
  const set = element('select', {}, ...options);
  return ask({
    title: ['New key'],
    explanation: 'It signs only documents. A forgotten passphrase cannot be recovered.',
    fields: [
      field('Name', label),
      ...passphrase.fields,
      field('Parameter set, and size of a signature', set),
    ],
    action: 'Make key',
    submit: () =>
      vault.createKey({
        purpose,
        label: label.value.trim(),
        passphrase: passphrase.read(),
        set: set.value,
      }),
  });
}

export function askToImport(vault: Vault): Promise<DocumentKey | undefined> {
  const chooser = element('input', { type: 'file', required: true });
  const label = labelInput({ required: false });
  const passphrase = newPassphrase();
  return ask({
    title: ['Import a key'],
    explanation:
      'Choose a backup or a secret key. If it is encrypted, give its passphrase; if not, choose one.',
    fields: [field('Key file', chooser), field('Name (optional)', label), ...passphrase.fields],
    action: 'Import key',
    async submit() {
      const [file] = chooser.files as FileList;
      if (file.size > MAX_ENCODED_BYTES) {
        throw new Error('That file is too large to be a key.');
      }
      const options = { label: label.value.trim(), passphrase: passphrase.read() };
      const contents = new Uint8Array(await file.arrayBuffer());
      try {
        return await vault.importKey(contents, { purpose, ...options });
      } catch (error) {
        throw isInvalidFormat(error) && (await holdsNoKey(contents)) ? new Error(NO_KEY) : error;
      } finally {
        contents.fill(0);
      }
    },
  });
}

/** The vault gives the same code for a stored record that it cannot read, so the file is asked. */
async function holdsNoKey(contents: Uint8Array): Promise<boolean> {
  try {
    (await importSecretKey(contents)).fill(0);
    return false;
  } catch (error) {
    return isInvalidFormat(error);
  }
}

function isInvalidFormat(error: unknown): boolean {
  return error instanceof PicnicError && error.code === 'ERR_INVALID_FORMAT';
}

export function askToUnlock(vault: Vault, key: KeyInfo): Promise<DocumentKey | undefined> {
  const passphrase = passphraseInput('current-password');
  return ask({
    title: ['Unlock ', nameOf(labelOf(key))],
    explanation: 'It stays unlocked until you lock it or leave the page.',
    fields: [field('Passphrase', passphrase)],
    action: 'Unlock key',
    submit: () => vault.unlock(key.fingerprint, passphrase.value) as Promise<DocumentKey>,
  });
}

export function askToBackUp(vault: Vault, key: KeyInfo): Promise<string | undefined> {
  const passphrase = passphraseInput('current-password');
  return ask({
    title: ['Back up ', nameOf(labelOf(key))],
    explanation: "The backup is encrypted under the key's passphrase. Keep it off this device.",
    fields: [field('Passphrase', passphrase)],
    action: 'Download backup',
    submit: () => vault.backup(key.fingerprint, passphrase.value),
  });
}

/** Says whether the key was deleted. */
export function askToDelete(vault: Vault, key: KeyInfo): Promise<boolean | undefined> {
  return ask({
    title: ['Delete ', nameOf(labelOf(key)), '?'],
    explanation: 'Only a backup can bring it back. The signatures it has made stay valid.',
    fields: [],
    action: 'Delete key',
    isDestructive: true,
    submit: () => vault.delete(key.fingerprint).then(() => true),
  });
}

function labelInput({ required }: { required: boolean }): HTMLInputElement {
  const input = element('input', { type: 'text', maxLength: 200, autocomplete: 'off', required });
  input.addEventListener('input', () => {
    // Spaces alone satisfy `required`.
    input.setCustomValidity(required && !input.value.trim() ? 'Give the key a name.' : '');
  });
  return input;
}

function passphraseInput(autocomplete: AutoFill): HTMLInputElement {
  return element('input', { type: 'password', required: true, autocomplete });
}

function newPassphrase(): { fields: HTMLElement[]; read(): string } {
  const first = passphraseInput('new-password');
  const second = passphraseInput('new-password');
  return {
    fields: [field('Passphrase', first), field('Passphrase again', second)],
    read() {
      if (first.value !== second.value) {
        throw new Error('The two passphrases differ.');
      }
      return first.value;
    },
  };
}
