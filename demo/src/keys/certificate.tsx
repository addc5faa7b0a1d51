/** A key's certificate: asking for one, keeping it, and showing it. */

import type { KeyInfo } from 'picnic-pq/vault';
import {
  type CertificateInfo,
  createRequest,
  readCertificates,
  requestToPem,
} from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { Button, FileButton } from '../page/controls.tsx';
import { ask } from '../page/dialog.tsx';
import { SubjectFields, subjectOf } from '../page/fields.tsx';
import { download, readSmall } from '../page/files.ts';
import { Name } from '../page/labels.tsx';
import { plainName } from '../page/names.ts';
import { formatDate } from '../page/text.ts';
import { titleFor } from './dialogs.tsx';
import type { Keyring } from './keyring.ts';
import { certificateOf, changePapers, keepCertificates, papersOf } from './papers.ts';
import { labelOf } from './vault.ts';

export function CertificateSection(props: { keyring: Keyring; owner: KeyInfo }): JSX.Element {
  const { keyring, owner } = props;
  const certificate = certificateOf(owner);
  const save = () => download(`${labelOf(owner)}.crt`, papersOf(owner).certificates.join(''));
  return (
    <section class="part">
      <h3>Certificate</h3>
      {certificate ? (
        <Summary certificate={certificate} />
      ) : (
        <p class="hint">None. With one, those who trust its authority need not know this key.</p>
      )}
      <div class="buttons">
        <Button text="Request a certificate" onPress={() => askToRequest(keyring)} />
        <FileButton text="Add certificate" multiple onChosen={(files) => add(owner, files)} />
        {certificate && <Button text="Save certificate" onPress={save} />}
        {certificate && owner.purpose === 'documents' && (
          <Button text="Remove certificate" onPress={() => askToRemove(owner)} />
        )}
      </div>
    </section>
  );
}

function Summary({ certificate }: { certificate: CertificateInfo }): JSX.Element {
  const { subject, issuer, notBefore, notAfter } = certificate;
  const now = new Date();
  return (
    <>
      <p>
        <Name text={plainName(subject)} />
        <span class="hint">
          {subject === issuer ? (
            'Self-signed'
          ) : (
            <>
              From <Name text={plainName(issuer)} />
            </>
          )}
          , until {formatDate(notAfter)}
        </span>
      </p>
      {now > notAfter && <p class="notice">It has expired, so others will refuse what it signs.</p>}
      {now < notBefore && <p class="notice">It is not valid before {formatDate(notBefore)}.</p>}
    </>
  );
}

async function askToRequest(keyring: Keyring): Promise<void> {
  const signer = await keyring.signer();
  if (!signer) {
    return;
  }
  await ask({
    title: titleFor('Request a certificate for', signer),
    explanation: 'Send the request to your authority, and add the certificate that comes back.',
    fields: <SubjectFields name={signer.label} />,
    action: 'Download request',
    async submit(form) {
      const request = await createRequest({ subject: subjectOf(form), signer });
      download(`${labelOf(signer)}.csr`, requestToPem(request));
    },
  });
}

async function add(key: KeyInfo, files: File[]): Promise<void> {
  const contents = await Promise.all(files.map((file) => readSmall(file, 'a certificate')));
  await keepCertificates(
    key,
    contents.flatMap((each) => readCertificates(each)),
  );
}

function askToRemove(key: KeyInfo): Promise<void> {
  return ask({
    title: titleFor('Remove the certificate of', key),
    explanation: 'New signatures will not carry it. This does not revoke it: its authority can.',
    action: 'Remove it',
    isDestructive: true,
    submit: () => changePapers(key, () => ({ certificates: [] })),
  });
}
