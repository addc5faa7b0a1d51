/** Making a root, and issuing certificates under it. */

import { fingerprint } from 'picnic-pq';
import type { KeyInfo } from 'picnic-pq/vault';
import {
  type CertificateInfo,
  certificateToPem,
  createSelfSigned,
  issueCertificate,
  type RequestInfo,
  readCertificates,
  verifyRequest,
} from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { type SignerKey, titleFor } from '../keys/dialogs.tsx';
import { changePapers, keepCertificates, papersOf, readPapers } from '../keys/papers.ts';
import { ask } from '../page/dialog.tsx';
import { CheckField, DaysField, daysOf, SubjectFields, subjectOf } from '../page/fields.tsx';
import { download, readSmall } from '../page/files.ts';
import { Fact, Fingerprint, Name } from '../page/labels.tsx';
import { partsOf } from '../page/names.ts';

const DAY_MILLISECONDS = 86_400_000;
const ROOT_DAYS = 3650;
const CERTIFICATE_DAYS = 365;

export function askToMakeRoot(signer: SignerKey): Promise<void> {
  return ask({
    title: titleFor('Make a root for', signer),
    explanation: 'Whoever trusts the root accepts every certificate that this key issues.',
    fields: (
      <>
        <SubjectFields name={signer.label} />
        <DaysField initial={ROOT_DAYS} />
      </>
    ),
    action: 'Make root',
    async submit(form) {
      const terms = { subject: subjectOf(form), days: daysOf(form), ca: true };
      await keepCertificates(
        signer,
        readCertificates(await createSelfSigned({ signer, ...terms })),
      );
    },
  });
}

export async function askToIssue(signer: SignerKey, file: File): Promise<void> {
  const request = await verifyRequest(await readSmall(file, 'a request'));
  const [issuer] = (await readPapers(signer)).certificates;
  const [{ notAfter }] = readCertificates(issuer);
  const daysLeft = Math.floor((notAfter.getTime() - Date.now()) / DAY_MILLISECONDS);
  if (daysLeft < 1) {
    throw new Error("The authority's own certificate has expired, or will within a day.");
  }
  await ask({
    title: 'Issue a certificate',
    explanation:
      'Anyone can ask for any name. First have its owner confirm the fingerprint by another ' +
      'route, such as a call.',
    fields: (
      <>
        <RequestSummary request={request} />
        <DaysField initial={Math.min(CERTIFICATE_DAYS, daysLeft)} max={daysLeft} />
        <CheckField label="Make it an authority, which can certify anyone" name="ca" />
      </>
    ),
    action: 'Issue',
    async submit(form) {
      const terms = { days: daysOf(form), ca: form.has('ca') };
      const der = await issueCertificate(request.der, { issuer, signer, ...terms });
      // It is recorded before it leaves, so that it can always be revoked.
      await changePapers(signer, ({ issued }) => ({ issued: [...issued, certificateToPem(der)] }));
      saveIssued(signer, readCertificates(der)[0]);
    },
  });
}

function RequestSummary({ request }: { request: RequestInfo }): JSX.Element {
  const { subject, publicKey, keyAlgorithm } = request;
  return (
    <dl>
      {partsOf(subject).map(({ type, value }, at) => (
        <Fact key={at} term={type}>
          <Name text={value} />
        </Fact>
      ))}
      <Fact term="Key">
        {publicKey ? keyAlgorithm : `${keyAlgorithm}, which is not post-quantum`}
        {publicKey && <Fingerprint hex={fingerprint(publicKey)} />}
      </Fact>
    </dl>
  );
}

/** With the certificates that link it to the root. Verifiers have the root itself. */
export function saveIssued(authority: KeyInfo, { der, subject }: CertificateInfo): void {
  const links = papersOf(authority).certificates.filter((pem) => {
    const [link] = readCertificates(pem);
    return link.subject !== link.issuer;
  });
  const name = partsOf(subject)[0]?.value ?? 'certificate';
  download(`${name}.crt`, [certificateToPem(der), ...links].join(''));
}
