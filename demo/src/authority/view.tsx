/** Authority: a key that certifies other keys, and revokes their certificates. */

import type { KeyInfo } from 'picnic-pq/vault';
import { readCrl } from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { BackupReminder } from '../keys/backup.tsx';
import {
  addCertificate,
  certificatesIn,
  isCertificateOf,
  saveCertificate,
} from '../keys/certificates.tsx';
import { importKey } from '../keys/import.tsx';
import { keyrings } from '../keys/keyring.ts';
import { certificateOf, needsHistory, papers, papersOf } from '../keys/papers.ts';
import { KeyPicker } from '../keys/picker.tsx';
import { labelOf, stored } from '../keys/vault.ts';
import { CertificateLine } from '../keys/view.tsx';
import { Area, Note } from '../page/area.tsx';
import { Button, Drops, FileButton } from '../page/controls.tsx';
import { isSecret, kindsIn } from '../page/files.ts';
import { Fingerprint, Name } from '../page/labels.tsx';
import { Menu } from '../page/menu.tsx';
import { formatDate } from '../page/text.ts';
import { Retry } from '../storage/retry.tsx';
import { Issued } from './issued.tsx';
import { askToIssue } from './issuing.tsx';
import { isStoredCrlBehind } from './records.ts';
import { askIfNothingIsNewer, askToMakeCrl, merge, saveLedger } from './revoking.tsx';
import { askToMakeRoot, askToSetUp } from './setting-up.tsx';

const keyring = keyrings.certificates;

/** Whatever is given is put to its use, one file after another. */
async function receive(files: File[]): Promise<Note | undefined> {
  const notes: string[] = [];
  for (const file of files) {
    const note = await take(file);
    notes.push(...(note ? [note.text] : []));
  }
  return notes.length > 0 ? new Note(notes.join(' ')) : undefined;
}

async function take(file: File): Promise<Note | undefined> {
  const kinds = await kindsIn(file);
  const key = keyring.picked.value;
  if (kinds.some(isSecret) || /\.key$/i.test(file.name)) {
    return importKey(file, 'certificates');
  }
  if (!key) {
    throw new Error('First set up an authority, restore its backup, or choose one.');
  }
  const given = kinds.includes('certificate') ? await certificatesIn([file]) : [];
  // A colleague's file may hold this authority's certificate too, after theirs.
  if (given.length > 0 && (isCertificateOf(key, given[0]) || !certificateOf(key))) {
    return addCertificate(key, given);
  }
  if (!certificateOf(key)) {
    throw new Error('This authority needs its own certificate first.');
  }
  if (!kinds.includes('request') && !/\.csr$/i.test(file.name)) {
    return merge(key, file);
  }
  if (kinds.filter((kind) => kind === 'request').length > 1) {
    throw new Error('That file holds more than one request (CSR). Add each as a file of its own.');
  }
  if (needsHistory(papersOf(key))) {
    throw new Error(
      'First add the latest revocation list (CRL) or ledger: this key may have been revoked since.',
    );
  }
  return askToIssue(key, file);
}

export function AuthorityView(): JSX.Element {
  const key = keyring.picked.value;
  const isCertified = key && certificateOf(key) !== undefined;
  return (
    <>
      <div class="card">
        <Retry sources={[stored, papers]} />
        {keyring.keys.value.length > (key ? 1 : 0) && (
          <KeyPicker label="Authority" keyring={keyring} />
        )}
        {key && <Heading authority={key} />}
        <Area>
          {keyring.keys.value.length === 0 && <Introduction />}
          {key && <NextStep authority={key} />}
          <Drops onDropped={receive} />
        </Area>
        {isCertified && (
          <Area class="duties">
            <CrlReminder authority={key} />
            <BackupReminder owner={key} />
          </Area>
        )}
      </div>
      {isCertified && <Issued authority={key} isReadOnly={needsHistory(papersOf(key))} />}
    </>
  );
}

function Introduction(): JSX.Element {
  return (
    <>
      <p>
        An authority vouches for colleagues' keys, so that others need to trust only its root
        certificate.
      </p>
      <ol class="guide">
        <li>Set it up, and send its root (.crt) to everyone who verifies.</li>
        <li>Each colleague sends you a certificate request (CSR, a .csr file), from Keys.</li>
        <li>You send back their certificate (.crt).</li>
      </ol>
      <div class="buttons">
        <Button text="Set up an authority" look="primary" onPress={askToSetUp} />
        <FileButton text="Restore a backup" onChosen={receive} />
      </div>
    </>
  );
}

function Heading({ authority }: { authority: KeyInfo }): JSX.Element {
  const certificate = certificateOf(authority);
  return (
    <Area>
      <div class="row">
        <div>
          <h2>
            <Name text={labelOf(authority)} />
          </h2>
          {certificate && <CertificateLine certificate={certificate} />}
        </div>
        <Menu text="Manage" subject={labelOf(authority)}>
          {certificate && (
            <>
              <Button text="Save its certificate" onPress={() => saveCertificate(authority)} />
              <Button text="Save its ledger" onPress={() => saveLedger(authority)} />
              <FileButton text="Add a CRL, ledger or certificate" multiple onChosen={receive} />
              <Button text="Make its root again" onPress={() => askToMakeRoot(authority)} />
            </>
          )}
          <Button text="Set up another authority" onPress={askToSetUp} />
        </Menu>
      </div>
      <details>
        <summary>Fingerprint</summary>
        <Fingerprint hex={authority.fingerprint} />
      </details>
    </Area>
  );
}

function NextStep({ authority }: { authority: KeyInfo }): JSX.Element {
  if (!certificateOf(authority)) {
    return (
      <>
        <p>This key needs its own certificate. If it has one already, add that.</p>
        <div class="buttons">
          <FileButton text="Add its certificate" look="primary" onChosen={receive} />
          <Button text="Make a root" onPress={() => askToMakeRoot(authority)} />
        </div>
      </>
    );
  }
  if (needsHistory(papersOf(authority))) {
    return (
      <>
        <p class="notice">
          This authority may have revoked certificates since its backup, or elsewhere. Add its
          latest revocation list (CRL, .crl) or ledger, so that none comes back.
        </p>
        <div class="buttons">
          <FileButton text="Add the latest" look="primary" multiple onChosen={receive} />
          <Button text="Nothing is newer" onPress={() => askIfNothingIsNewer(authority)} />
        </div>
      </>
    );
  }
  return (
    <div class="drop-zone">
      <FileButton text="Certify a request" look="primary" multiple onChosen={receive} />
      <p class="hint">Or drop a colleague's .csr file here.</p>
    </div>
  );
}

function CrlReminder({ authority }: { authority: KeyInfo }): JSX.Element {
  const held = papersOf(authority);
  const { text, isDue } = useMemo(() => describeCrl(authority), [held]);
  return (
    <div class="row reminder">
      <p class={isDue ? 'hint warning' : 'hint'}>{text}</p>
      {!needsHistory(held) && <Button text="New CRL" onPress={() => askToMakeCrl(authority)} />}
    </div>
  );
}

function describeCrl(authority: KeyInfo): { text: string; isDue: boolean } {
  const { list: crl } = papersOf(authority);
  if (isStoredCrlBehind(authority)) {
    return { text: 'The revocation list (CRL) lacks a revocation', isDue: true };
  }
  const until = crl && readCrl(crl).nextUpdate;
  if (!until) {
    return { text: 'No revocation list (CRL) yet', isDue: false };
  }
  const isDue = until < new Date();
  return {
    text: `The revocation list (CRL) ${isDue ? 'ran' : 'runs'} out on ${formatDate(until)}`,
    isDue,
  };
}
