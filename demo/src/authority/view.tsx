/** Authority: a key that certifies other keys, and revokes their certificates. */

import type { KeyInfo } from 'picnic-pq/vault';
import { type CertificateInfo, readCertificates, readCrl } from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SignerKey } from '../keys/dialogs.tsx';
import { Keyring } from '../keys/keyring.ts';
import { KeyPanel } from '../keys/panel.tsx';
import { papers, papersOf } from '../keys/papers.ts';
import { Button, Card, FileButton } from '../page/controls.tsx';
import { readSmall } from '../page/files.ts';
import { Name } from '../page/labels.tsx';
import { plainName } from '../page/names.ts';
import { formatDate } from '../page/text.ts';
import { ListSummary } from '../trust/list-summary.tsx';
import { askToIssue, askToMakeRoot, saveIssued } from './issuing.tsx';
import { askToRevoke, askToSaveList, mergeList } from './revoking.tsx';

const keyring = new Keyring('certificates');

async function unlocked(work: (signer: SignerKey) => Promise<void>): Promise<void> {
  const signer = await keyring.signer();
  if (signer) {
    await work(signer);
  }
}

export function AuthorityView(): JSX.Element {
  const key = papers.rows.value && keyring.picked.value;
  const isCertified = key && papersOf(key).certificates.length > 0;
  return (
    <>
      <p class="lead">
        Certify your colleagues' keys, so that others need to trust only your root.
      </p>
      <div class="columns">
        <KeyPanel title="Authority keys" keyring={keyring} />
        <div class="stack">
          {key && !isCertified && <NoRoot />}
          {isCertified && <Issued authority={key} />}
          {isCertified && <List authority={key} />}
        </div>
      </div>
    </>
  );
}

function NoRoot(): JSX.Element {
  return (
    <Card title="Root">
      <p class="hint">
        This key needs a certificate before it can issue any. Make it a root, or add one from
        another authority.
      </p>
      <div class="buttons">
        <Button text="Make a root" look="primary" onPress={() => unlocked(askToMakeRoot)} />
      </div>
    </Card>
  );
}

function Issued({ authority }: { authority: KeyInfo }): JSX.Element {
  const { issued, list } = papersOf(authority);
  const certificates = useMemo(() => issued.flatMap((pem) => readCertificates(pem)), [issued]);
  const revoked = useMemo(
    () => new Set(list ? readCrl(list).revoked.map(({ serialNumber }) => serialNumber) : []),
    [list],
  );
  const issue = ([file]: File[]) => unlocked((signer) => askToIssue(signer, file));
  const action = <FileButton text="Issue from a request" look="primary" onChosen={issue} />;
  return (
    <Card title="Issued" actions={action}>
      {issued.length === 0 && <p class="empty">None yet. Ask a colleague for a .csr file.</p>}
      <ul id="issued" class="rows">
        {certificates.map((certificate) => (
          <IssuedRow
            key={certificate.serialNumber}
            authority={authority}
            certificate={certificate}
            isRevoked={revoked.has(certificate.serialNumber)}
          />
        ))}
      </ul>
    </Card>
  );
}

interface IssuedProps {
  authority: KeyInfo;
  certificate: CertificateInfo;
  isRevoked: boolean;
}

function IssuedRow({ authority, certificate, isRevoked }: IssuedProps): JSX.Element {
  const name = plainName(certificate.subject);
  const revoke = () => unlocked((signer) => askToRevoke(signer, certificate));
  return (
    <li class="file">
      <div>
        <Name text={name} /> {isRevoked && <span class="badge bad">Revoked</span>}
        <span class="hint">
          {certificate.ca && 'An authority · '}
          {formatDate(certificate.notBefore)} to {formatDate(certificate.notAfter)} · Serial{' '}
          {certificate.serialNumber.slice(0, 8)}…
        </span>
      </div>
      <div class="buttons">
        <Button text="Save" subject={name} onPress={() => saveIssued(authority, certificate)} />
        <Button
          text={isRevoked ? 'Revoke again' : 'Revoke'}
          subject={name}
          look="danger"
          onPress={revoke}
        />
      </div>
    </li>
  );
}

function List({ authority }: { authority: KeyInfo }): JSX.Element {
  const { list } = papersOf(authority);
  const merge = ([file]: File[]) => unlocked((signer) => mergeList(signer, file));
  async function revoke([file]: File[]): Promise<void> {
    const [certificate] = readCertificates(await readSmall(file, 'a certificate'));
    await unlocked((signer) => askToRevoke(signer, certificate));
  }
  return (
    <Card title="Revocation list">
      {list ? <ListSummary pem={list} /> : <p class="hint">None has been made here.</p>}
      <p class="hint">
        If this key has made lists elsewhere, or came from a backup, first merge the latest one.
      </p>
      <div class="buttons">
        <Button text="Save list" onPress={() => unlocked(askToSaveList)} />
        <FileButton text="Merge a list" onChosen={merge} />
        <FileButton text="Revoke from a file" onChosen={revoke} />
      </div>
    </Card>
  );
}
