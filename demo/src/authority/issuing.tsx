/** Issuing and renewing certificates. */

import { fingerprint } from 'picnic-pq';
import type { KeyInfo } from 'picnic-pq/vault';
import {
  type Authority,
  type CertificateInfo,
  certificateToPem,
  type LedgerEntry,
  type RequestInfo,
  readCertificates,
  verifyRequest,
} from 'picnic-pq/x509';
import type { JSX } from 'preact';
import type { SignerKey } from '../keys/dialogs.tsx';
import { unlocked } from '../keys/keyring.ts';
import { changeLedger } from '../keys/ledger.ts';
import { papersOf } from '../keys/papers.ts';
import { Note } from '../page/area.tsx';
import { ask } from '../page/dialog.tsx';
import { CheckField, Field, textOf } from '../page/fields.tsx';
import { download, readSmall } from '../page/files.ts';
import { Fact, Fingerprint, Name, titleOf } from '../page/labels.tsx';
import { partsOf, plainName, shortName } from '../page/names.ts';
import { inWords, type Wording } from '../page/reasons.ts';
import { formatDate } from '../page/text.ts';

const BAD_CSR = 'That request (CSR) is damaged, or was changed on the way. Ask for it again.';
const REFUSALS: Wording = {
  ERR_CERTIFICATE_REVOKED:
    'This key or certificate was revoked, so it is not certified again. Its holder needs a new key.',
  ERR_CERTIFICATE_EXPIRED: "This authority's own certificate has expired. Make its root again.",
  ERR_PATH_TOO_LONG: 'This authority is not allowed to make other authorities.',
  ERR_NAME_CONSTRAINT: 'This authority is not allowed to certify that name.',
};

export async function askToIssue(key: KeyInfo, file: File): Promise<Note | undefined> {
  const request = await verifyRequest(await readSmall(file, 'a request')).catch(
    inWords({ ERR_BAD_SIGNATURE: BAD_CSR, ERR_INVALID_FORMAT: BAD_CSR }),
  );
  const signer = await unlocked(key);
  return (
    signer &&
    ask({
      title: 'Issue a certificate',
      explanation:
        'Anyone can ask for any name. Phone its owner, and have them read the fingerprint to you.',
      fields: (
        <>
          <RequestSummary request={request} />
          <details>
            <summary>Advanced</summary>
            <Field label="Valid for, in days">
              <input type="number" name="days" min={1} placeholder="365" />
            </Field>
            <CheckField label="Make it an authority, which can certify anyone" name="ca" />
          </details>
        </>
      ),
      action: 'Issue',
      submit(form) {
        const days = textOf(form, 'days') ? Number(textOf(form, 'days')) : undefined;
        return certify(signer, (authority) =>
          authority.issue(request.der, { days, ca: form.has('ca') }),
        );
      },
    })
  );
}

export async function askToRenew(key: KeyInfo, entry: LedgerEntry): Promise<Note | undefined> {
  const signer = await unlocked(key);
  return (
    signer &&
    ask({
      title: titleOf('Renew', plainName(entry.subject ?? '')),
      explanation:
        'The new certificate has the same name and key, and lasts as long from today. The old one stays valid.',
      action: 'Renew it',
      submit: () => certify(signer, (authority) => authority.renew(entry.serialNumber)),
    })
  );
}

async function certify(
  signer: SignerKey,
  make: (authority: Authority) => Promise<Uint8Array>,
): Promise<Note> {
  let pem = '';
  await changeLedger(signer, async (authority, { issued }) => {
    pem = certificateToPem(await make(authority).catch(inWords(REFUSALS)));
    return { issued: [...issued, pem] };
  });
  return saveIssued(signer, readCertificates(pem)[0]);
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

export function saveAgain(key: KeyInfo, { serialNumber }: LedgerEntry): Note {
  const certificate = papersOf(key)
    .issued.flatMap((pem) => readCertificates(pem))
    .find((each) => each.serialNumber === serialNumber);
  if (!certificate) {
    throw new Error(
      'Only its record is in this browser, and not its file. Renew it to get a new one.',
    );
  }
  return saveIssued(key, certificate);
}

/** With the certificates that link it to the root. Verifiers have the root itself. */
function saveIssued(key: KeyInfo, { der, subject, notAfter }: CertificateInfo): Note {
  const links = papersOf(key).certificates.filter((pem) => {
    const [link] = readCertificates(pem);
    return link.subject !== link.issuer;
  });
  const name = shortName(subject);
  download(`${name}.crt`, [certificateToPem(der), ...links].join(''));
  return new Note(
    `Send ${name}.crt to ${name}, who imports it under Keys. It is valid until ${formatDate(notAfter)}.`,
  );
}
