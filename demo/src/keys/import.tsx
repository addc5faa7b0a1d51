/** Brings a backup, or any secret key, into the vault, and its papers with it. */

import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { identify } from 'picnic-pq/keys';
import type { ImportKeyOptions, KeyInfo } from 'picnic-pq/vault';
import { crlToPem, readCertificates } from 'picnic-pq/x509';
import { Note } from '../page/area.tsx';
import { ask } from '../page/dialog.tsx';
import {
  ChoiceField,
  NewPassphraseFields,
  newPassphraseOf,
  PassphraseField,
  passphraseOf,
  TextField,
  textOf,
} from '../page/fields.tsx';
import { isSecret, readSmall, stemOf } from '../page/files.ts';
import { titleOf } from '../page/labels.tsx';
import { codeOf, inWords, reasonFor } from '../page/reasons.ts';
import { isCertificateOf, keepCertificates } from './certificates.tsx';
import type { SignerKey, SignerPurpose } from './dialogs.tsx';
import { adopt } from './keyring.ts';
import { changeLedger, latestCrl } from './ledger.ts';
import { certificateOf, changePapers } from './papers.ts';
import { labelOf, stored, withVault } from './vault.ts';

const RECORD_LABEL = 'PICNIC VAULT RECORD';
/** A backup holds its key twice: in the vault's record, and in this block. */
const SPARE_COPY = /-----BEGIN ENCRYPTED PRIVATE KEY-----[^-]+-----END ENCRYPTED PRIVATE KEY-----/;
/** It stands last in a backup. */
const LEDGER = /^picnic-pq ledger .*/ms;

const PURPOSES: Record<SignerPurpose, string> = {
  documents: 'Signs documents',
  certificates: "Is an authority's, and certifies others",
};
const DAMAGED = 'The file is damaged, or a later version of this app made or stored that key.';

interface Arrival {
  readonly key: KeyInfo;
  /** `salvaged` is from the spare copy in a damaged backup. */
  readonly how: 'whole' | 'salvaged' | 'here already';
}

/** It compares bytes, since a string that held a plain key could not be wiped. */
function isBackup(contents: Uint8Array): boolean {
  // UTF-16 has a zero byte between each two letters, in either byte order.
  const gap = getBOMEncoding(contents)?.startsWith('utf-16') ? '\0' : '';
  const label = new TextEncoder().encode([...RECORD_LABEL].join(gap));
  return contents.some((_, at) => label.every((byte, offset) => contents[at + offset] === byte));
}

/** Undefined if the user declines. */
export async function importKey(file: File, likely: SignerPurpose): Promise<Note | undefined> {
  const contents = await readSmall(file, 'a key');
  try {
    const backup = isBackup(contents) ? legacyHookDecode(contents) : undefined;
    if (!backup && !identify(contents).some(isSecret)) {
      throw new Error('That file is not a backup or a secret key, or it is damaged.');
    }
    const arrival = await (backup
      ? askToRestore(file, backup, likely)
      : askToImport(file, contents, likely));
    return arrival && (await settle(arrival, contents, backup?.match(LEDGER)?.[0]));
  } finally {
    contents.fill(0);
  }
}

function askToImport(
  file: File,
  contents: Uint8Array,
  likely: SignerPurpose,
): Promise<Arrival | undefined> {
  return ask({
    title: titleOf('Import', file.name),
    explanation: 'If the key is encrypted, give its passphrase. If not, choose one.',
    fields: (
      <>
        <TextField label="Name" name="label" initial={stemOf(file)} />
        <NewPassphraseFields />
        <ChoiceField label="This key" name="purpose" options={PURPOSES} initial={likely} />
      </>
    ),
    action: 'Import key',
    async submit(form) {
      const purpose = textOf(form, 'purpose') as SignerPurpose;
      const options = { purpose, label: textOf(form, 'label'), passphrase: newPassphraseOf(form) };
      const arrival = await store(contents, options).catch(
        inWords({ ERR_INVALID_FORMAT: DAMAGED }),
      );
      if (arrival.key.purpose !== purpose) {
        throw new Error(
          `You have this key already, as “${labelOf(arrival.key)}”, but for the other use. ` +
            'To change that, delete it under Keys, and import it again.',
        );
      }
      return arrival;
    },
  });
}

function askToRestore(
  file: File,
  backup: string,
  likely: SignerPurpose,
): Promise<Arrival | undefined> {
  return ask({
    title: titleOf('Restore', file.name),
    explanation: 'Give the passphrase that the key had when this backup was made.',
    fields: <PassphraseField />,
    action: 'Restore key',
    submit(form) {
      const passphrase = passphraseOf(form);
      const purpose = LEDGER.test(backup) ? 'certificates' : likely;
      return store(backup, { passphrase }).catch((error) =>
        salvage(backup, error, { passphrase, purpose, label: stemOf(file) }),
      );
    },
  });
}

type Terms = ImportKeyOptions<SignerPurpose>;

/** A damaged record looks like a wrong passphrase. The spare copy tells the two apart. */
async function salvage(backup: string, error: unknown, terms: Terms): Promise<Arrival> {
  const isWrong = codeOf(error) === 'ERR_WRONG_PASSPHRASE';
  if (!isWrong && codeOf(error) !== 'ERR_INVALID_FORMAT') {
    throw error;
  }
  const words = isWrong ? 'The backup is damaged, or that passphrase is wrong.' : DAMAGED;
  const arrival = await store(SPARE_COPY.exec(backup)?.[0] ?? '', terms).catch(
    inWords({ ERR_INVALID_FORMAT: words }),
  );
  return arrival.how === 'whole' ? { ...arrival, how: 'salvaged' } : arrival;
}

async function store(input: string | Uint8Array, terms: Terms): Promise<Arrival> {
  try {
    const key = await withVault((vault) => vault.importKey(input, terms));
    return { key: key.purpose in PURPOSES ? adopt(key as SignerKey) : key, how: 'whole' };
  } catch (error) {
    const key = stored.keys.value.find(
      ({ fingerprint }) => fingerprint === Object(error).fingerprint,
    );
    if (!key) {
      throw error;
    }
    return { key, how: 'here already' };
  }
}

async function settle(
  { key, how }: Arrival,
  contents: Uint8Array,
  ledger: string | undefined,
): Promise<Note> {
  const name = `“${labelOf(key)}”`;
  const isNew = how !== 'here already';
  try {
    if (isNew) {
      await changePapers(key, () => ({ needsHistory: key.purpose === 'certificates' }));
    }
    await takePapers(key, contents, ledger);
  } catch (cause) {
    throw new Error(`${name} is here, but not all that came with it. ${reasonFor(cause)}`);
  }
  if (how === 'salvaged') {
    return new Note(`The backup was damaged. ${name} came from its spare copy: back it up again.`);
  }
  if (!isNew) {
    return new Note(`You have ${name} already. Whatever was new in this file has been added.`);
  }
  // The file that it came from is its backup.
  await changePapers(key, () => ({ isBackedUp: true, backupPredates: undefined }));
  return new Note(
    key.purpose === 'certificates'
      ? `${name} is here. Before it can work, Authority needs its latest revocation list (CRL) or ledger.`
      : `${name} is ready.`,
  );
}

/** An older backup takes nothing away. */
async function takePapers(key: KeyInfo, contents: Uint8Array, ledger?: string): Promise<void> {
  const kinds = identify(contents);
  const given = kinds.includes('certificate') ? readCertificates(contents) : [];
  const held = certificateOf(key);
  if (
    given.some((each) => isCertificateOf(key, each) && (!held || held.notAfter < each.notAfter))
  ) {
    await keepCertificates(key, given);
  }
  const crl = kinds.includes('revocation list') ? crlToPem(contents) : undefined;
  // One by one, so that a damaged ledger does not cost the CRL.
  for (const record of [crl, ledger].filter((each) => each !== undefined)) {
    await changeLedger(key, async (authority, before) => {
      await authority.merge(record);
      return { list: latestCrl(before.list, crl) };
    });
  }
}
