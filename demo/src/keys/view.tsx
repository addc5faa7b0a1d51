/** Keys: all that the vault holds, and their housekeeping. */

import { exportPublicKey } from 'picnic-pq/keys';
import type { KeyInfo, ListedKey } from 'picnic-pq/vault';
import type { CertificateInfo } from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { Area, Note } from '../page/area.tsx';
import { Button, Drops, FileButton, Row } from '../page/controls.tsx';
import { download, isSecret, kindsIn } from '../page/files.ts';
import { Fingerprint, Name } from '../page/labels.tsx';
import { Menu } from '../page/menu.tsx';
import { plainName } from '../page/names.ts';
import { formatDate } from '../page/text.ts';
import { Retry } from '../storage/retry.tsx';
import { askToBackUp, backupFaultOf } from './backup.tsx';
import {
  addCertificate,
  askToRemoveCertificate,
  askToRequest,
  certificatesIn,
  isCertificateOf,
  saveCertificate,
} from './certificates.tsx';
import { askToChangePassphrase, askToCreate, askToDelete, askToRename } from './dialogs.tsx';
import { importKey } from './import.tsx';
import { adopt, unlocked } from './keyring.ts';
import { certificateOf, papers } from './papers.ts';
import { labelOf, stored, withVault } from './vault.ts';

async function create(): Promise<void> {
  const key = await askToCreate();
  if (key) {
    adopt(key);
  }
}

/** Keys are imported one by one. Certificates go to the keys that they are for. */
async function receive(files: File[]): Promise<Note | undefined> {
  const certificates: File[] = [];
  let note: Note | undefined;
  for (const file of files) {
    const kinds = await kindsIn(file);
    if (kinds.includes('certificate') && !kinds.some(isSecret)) {
      certificates.push(file);
    } else {
      note = await importKey(file, 'documents');
    }
  }
  const given = await certificatesIn(certificates);
  const owners = stored.keys.value.filter((key) =>
    given.some((each) => isCertificateOf(key, each)),
  );
  if (given.length > 0 && owners.length === 0) {
    throw new Error(
      'That certificate is for none of your keys. To trust it, add it under Trusted.',
    );
  }
  for (const key of owners) {
    note = await addCertificate(key, given);
  }
  return note;
}

export function KeysView(): JSX.Element {
  const keys = stored.keys.value;
  return (
    <div class="card">
      <Area>
        <div class="buttons">
          <Button text="New key" look="primary" onPress={create} />
          <FileButton text="Import a file" multiple onChosen={receive} />
        </div>
        <p class="hint">
          Import takes a backup, a secret key, or a certificate for one of your keys.
        </p>
        <Drops onDropped={receive} />
        <Retry sources={[stored, papers]} />
      </Area>
      {keys.length === 0 && !stored.problem.value && (
        <p class="empty">
          No key yet. A new one stays in this browser, encrypted under your passphrase.
        </p>
      )}
      <ul id="key-list" class="rows">
        {keys.map((key) => (
          <KeyRow key={key.fingerprint} owner={key} />
        ))}
      </ul>
    </div>
  );
}

function KeyRow({ owner }: { owner: ListedKey }): JSX.Element {
  const certificate = certificateOf(owner);
  const backupFault = backupFaultOf(owner);
  return (
    <Row buttons={<Housekeeping owner={owner} />}>
      <Name text={labelOf(owner)} />{' '}
      {owner.purpose === 'certificates' && <span class="badge">Authority</span>}{' '}
      <span class={owner.locked ? 'badge' : 'badge good'}>
        {owner.locked ? 'Locked' : 'Unlocked'}
      </span>
      {certificate && <CertificateLine certificate={certificate} />}
      {backupFault && <span class="hint warning">{backupFault}</span>}
      <details>
        <summary>Fingerprint</summary>
        <Fingerprint hex={owner.fingerprint} />
        <span class="hint">
          {owner.set}, made on {formatDate(owner.createdAt)}
        </span>
      </details>
    </Row>
  );
}

export function CertificateLine({ certificate }: { certificate: CertificateInfo }): JSX.Element {
  const { subject, issuer, notBefore, notAfter } = certificate;
  const now = new Date();
  return (
    <span class="hint">
      Certified as <Name text={plainName(subject)} />
      {subject !== issuer && (
        <>
          {' '}
          by <Name text={plainName(issuer)} />
        </>
      )}
      , until {formatDate(notAfter)}
      {now > notAfter && <strong class="warning">. It has expired</strong>}
      {now < notBefore && <strong class="warning">. It starts on {formatDate(notBefore)}</strong>}
    </span>
  );
}

function savePublicKey(key: KeyInfo): Note {
  const name = `${labelOf(key)}.pub`;
  download(name, exportPublicKey(key.publicKey, 'pem'));
  return new Note(
    `Send ${name} to those who verify your files, and tell them its fingerprint by phone. ` +
      'They add it under Trusted.',
  );
}

function Housekeeping({ owner }: { owner: ListedKey }): JSX.Element {
  const subject = labelOf(owner);
  const isCertified = certificateOf(owner) !== undefined;
  const lock = () => withVault((vault) => vault.lock(owner.fingerprint));
  return (
    <Menu text="Manage" subject={subject}>
      <Button text="Back up" onPress={() => askToBackUp(owner)} />
      <Button text="Save public key" onPress={() => savePublicKey(owner)} />
      <Button text="Request a certificate" onPress={() => askToRequest(owner)} />
      {isCertified && <Button text="Save certificate" onPress={() => saveCertificate(owner)} />}
      {isCertified && owner.purpose === 'documents' && (
        <Button text="Remove certificate" onPress={() => askToRemoveCertificate(owner)} />
      )}
      <Button
        text={owner.locked ? 'Unlock' : 'Lock'}
        onPress={owner.locked ? () => unlocked(owner) : lock}
      />
      <Button text="Rename" onPress={() => askToRename(owner)} />
      <Button text="Change passphrase" onPress={() => askToChangePassphrase(owner)} />
      <Button text="Delete" look="danger" onPress={() => askToDelete(owner)} />
    </Menu>
  );
}
