/** Brings a backup, or any secret key, into the vault. */

import { type Signal, signal } from '@preact/signals';
import { identify } from 'picnic-pq/keys';
import type { KeyInfo } from 'picnic-pq/vault';
import { crlToPem, readCertificates } from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { ask } from '../page/dialog.tsx';
import {
  CheckField,
  NewPassphraseFields,
  newPassphraseOf,
  TextField,
  textOf,
} from '../page/fields.tsx';
import { isSecret, readSmall, stemOf } from '../page/files.ts';
import { titleOf } from '../page/labels.tsx';
import { codeOf, reasonFor } from '../page/reasons.ts';
import type { SignerKey, SignerPurpose } from './dialogs.tsx';
import type { Keyring } from './keyring.ts';
import { changePapers, keepCertificates } from './papers.ts';
import { withVault } from './vault.ts';

/** A backup holds its key twice: in the vault's record, and in this block. */
const SPARE_COPY = /-----BEGIN ENCRYPTED PRIVATE KEY-----[^-]+-----END ENCRYPTED PRIVATE KEY-----/;
const RECORD_LABEL = 'PICNIC VAULT RECORD';
const SALVAGE = 'Restore only the key';
/** A later version's record in the vault has the code of a damaged backup. */
const ABOUT_STORED_KEY = /stored here already/;

const OTHER_PURPOSE: Record<SignerPurpose, string> = {
  documents:
    "This key does not sign documents. If it is an authority's, import it under Authority.",
  certificates: "This is not an authority's key. If it signs documents, import it under Sign.",
};

/** Says whether the key was imported. */
export async function importKey(keyring: Keyring, file: File): Promise<boolean> {
  const contents = await readSmall(file, 'a key');
  try {
    const key = keyring.adopt(await askToImport(keyring.purpose, file, contents));
    if (key) {
      await restorePapers(key, contents);
    }
    return key !== undefined;
  } finally {
    contents.fill(0);
  }
}

function askToImport(
  purpose: SignerPurpose,
  file: File,
  contents: Uint8Array,
): Promise<SignerKey | undefined> {
  const spareCopy = spareCopyIn(contents);
  if (!spareCopy && !identify(contents).some(isSecret) && !isBackup(contents)) {
    throw new Error('That file is not a backup or a secret key, or it is damaged.');
  }
  const offersSalvage = signal(false);

  function explain(error: unknown): never {
    const code = codeOf(error);
    if (code === 'ERR_WRONG_PURPOSE') {
      throw new Error(OTHER_PURPOSE[purpose]);
    }
    const mayBeDamaged =
      code === 'ERR_WRONG_PASSPHRASE' ||
      (code === 'ERR_INVALID_FORMAT' && !ABOUT_STORED_KEY.test(reasonFor(error)));
    if (!spareCopy || !mayBeDamaged || offersSalvage.value) {
      throw error;
    }
    offersSalvage.value = true;
    throw new Error(
      code === 'ERR_WRONG_PASSPHRASE'
        ? `That passphrase is wrong. If you are sure of it, tick “${SALVAGE}”.`
        : `The backup cannot be read whole. Tick “${SALVAGE}” to use the spare copy in it.`,
    );
  }

  return ask({
    title: titleOf('Import', file.name),
    explanation: 'If the key is encrypted, give its passphrase. If not, choose one.',
    fields: (
      <>
        <TextField label="Name" name="label" initial={stemOf(file)} />
        <NewPassphraseFields />
        <Salvage isOffered={offersSalvage} />
      </>
    ),
    action: 'Import key',
    submit(form) {
      const input = spareCopy && form.has('salvage') ? spareCopy : contents;
      const options = { purpose, label: textOf(form, 'label'), passphrase: newPassphraseOf(form) };
      return withVault((vault) => vault.importKey(input, options)).catch(explain);
    },
  });
}

function Salvage({ isOffered }: { isOffered: Signal<boolean> }): JSX.Element | null {
  return isOffered.value ? <CheckField label={SALVAGE} name="salvage" /> : null;
}

/** It compares bytes, since a string that held a plain key could not be wiped. */
function isBackup(contents: Uint8Array): boolean {
  const label = new TextEncoder().encode(RECORD_LABEL);
  return contents.some((_, at) => label.every((byte, offset) => contents[at + offset] === byte));
}

function spareCopyIn(contents: Uint8Array): string | undefined {
  return isBackup(contents) ? SPARE_COPY.exec(new TextDecoder().decode(contents))?.[0] : undefined;
}

async function restorePapers(key: KeyInfo, contents: Uint8Array): Promise<void> {
  const kinds = identify(contents);
  try {
    // The file that it came from is its backup.
    await changePapers(key, () => ({ isBackedUp: true }));
    if (kinds.includes('revocation list')) {
      const list = crlToPem(contents);
      await changePapers(key, (old) => ({ list: old.list ?? list }));
    }
    if (kinds.includes('certificate')) {
      await keepCertificates(key, readCertificates(contents));
    }
  } catch (cause) {
    throw new Error(`The key was imported, but not all that came with it. ${reasonFor(cause)}`);
  }
}
