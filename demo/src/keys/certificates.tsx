/** A key's certificate: asking for one, and keeping it. */

import { fingerprint } from 'picnic-pq';
import { signDocument } from 'picnic-pq/document';
import type { KeyInfo } from 'picnic-pq/vault';
import {
  type CertificateInfo,
  certificateToPem,
  createRequest,
  readCertificates,
  readLedger,
  requestToPem,
} from 'picnic-pq/x509';
import { Note } from '../page/area.tsx';
import { ask } from '../page/dialog.tsx';
import { SubjectFields, subjectOf } from '../page/fields.tsx';
import { download, readSmall } from '../page/files.ts';
import { plainName, writeName } from '../page/names.ts';
import { codeOf, inWords } from '../page/reasons.ts';
import { formatDate } from '../page/text.ts';
import { titleFor } from './dialogs.tsx';
import { unlocked } from './keyring.ts';
import { changeLedger, locked } from './ledger.ts';
import { certificateOf, changePapers, papersOf } from './papers.ts';
import { labelOf } from './vault.ts';

export async function askToRequest(key: KeyInfo): Promise<Note | undefined> {
  const signer = await unlocked(key);
  const name = `${labelOf(key)}.csr`;
  return (
    signer &&
    ask({
      title: titleFor('Request a certificate for', key),
      explanation: 'With a certificate, all who trust your authority can verify what you sign.',
      fields: <SubjectFields subject={certificateOf(key)?.subject ?? writeName(key.label, '')} />,
      action: 'Save request',
      async submit(form) {
        download(name, requestToPem(await createRequest({ subject: subjectOf(form), signer })));
        return new Note(
          `Send ${name} to your authority, and tell them your key's fingerprint by phone. ` +
            'Drop the .crt file that they send back on this page.',
        );
      },
    })
  );
}

export async function certificatesIn(files: File[]): Promise<CertificateInfo[]> {
  const contents = await Promise.all(files.map((file) => readSmall(file, 'a certificate')));
  return contents.flatMap((each) => readCertificates(each));
}

export function isCertificateOf(key: KeyInfo, { publicKey }: CertificateInfo): boolean {
  return publicKey !== undefined && fingerprint(publicKey) === key.fingerprint;
}

/** Of several for the key, the one that lasts longest. */
function ownAmong(key: KeyInfo, given: CertificateInfo[]): CertificateInfo {
  const [own] = given
    .filter((each) => isCertificateOf(key, each))
    .sort((a, b) => b.notAfter.getTime() - a.notAfter.getTime());
  if (!own) {
    throw new Error('That certificate is for another key.');
  }
  return own;
}

/** Asks first, unless it is the key's first certificate or a renewal. */
export async function addCertificate(
  key: KeyInfo,
  given: CertificateInfo[],
): Promise<Note | undefined> {
  const [old, own] = [certificateOf(key), ownAmong(key, given)];
  async function submit(): Promise<Note> {
    await keepCertificates(key, given);
    const use = key.purpose === 'documents' ? ' Each new signature carries it.' : '';
    return new Note(`“${labelOf(key)}” now has this certificate.${use}`);
  }
  if (
    !old ||
    (old.subject === own.subject && old.issuer === own.issuer && old.notAfter <= own.notAfter)
  ) {
    return submit();
  }
  const describe = ({ subject, issuer, notAfter }: CertificateInfo) =>
    `“${plainName(subject)}”, from “${plainName(issuer)}”, until ${formatDate(notAfter)}`;
  return ask({
    title: titleFor('Replace the certificate of', key),
    explanation: `It has one for ${describe(old)}. This one is for ${describe(own)}.`,
    action: 'Replace it',
    isDestructive: true,
    submit,
  });
}

/** Takes the key's own certificate, and the authorities' beside it. The library says if it will do. */
export async function keepCertificates(key: KeyInfo, given: CertificateInfo[]): Promise<void> {
  const own = ownAmong(key, given);
  const links = given.filter((each) => each.ca && !isCertificateOf(key, each));
  const chain = [own, ...links].map(({ der }) => certificateToPem(der));
  await (key.purpose === 'certificates'
    ? keepAuthoritys(key, own, chain)
    : keepSigners(key, chain));
}

async function keepSigners(key: KeyInfo, certificates: string[]): Promise<void> {
  // The certificate is checked before the key is asked to sign.
  await signDocument(new Blob(), { signer: locked(key), certificates })
    .catch((error) => codeOf(error) === 'ERR_KEY_LOCKED' || Promise.reject(error))
    .catch(inWords({ ERR_KEY_USAGE: 'That certificate is not for signing documents.' }));
  await changePapers(key, () => ({ certificates }));
}

function keepAuthoritys(key: KeyInfo, own: CertificateInfo, chain: string[]): Promise<void> {
  return changeLedger(
    key,
    async (authority, { certificates: [old], ledger }) => {
      if (!old || readCertificates(old)[0].subject === own.subject) {
        return {};
      }
      if (ledger && readLedger(ledger).certificates.length > 0) {
        throw new Error(
          'This authority has issued certificates under its present name, and could not revoke ' +
            'them under another. For a new name, set up a new authority.',
        );
      }
      // A CRL in the former name is of no use, but one that has just been taken in is.
      return (await authority.list()).length === 0 ? { list: undefined } : {};
    },
    chain,
  ).catch(inWords({ ERR_NOT_A_CA: "That is not an authority's certificate." }));
}

export function saveCertificate(key: KeyInfo): Note {
  const name = `${labelOf(key)}.crt`;
  download(name, papersOf(key).certificates.join(''));
  return new Note(
    key.purpose === 'certificates'
      ? `Send ${name} to everyone who verifies. They add it under Trusted.`
      : `${name} was saved. Nobody needs it to verify: your signatures carry it.`,
  );
}

export function askToRemoveCertificate(key: KeyInfo): Promise<void> {
  return ask({
    title: titleFor('Remove the certificate of', key),
    explanation: 'New signatures will not carry it. This does not revoke it: its authority can.',
    action: 'Remove it',
    isDestructive: true,
    submit: () => changePapers(key, () => ({ certificates: [] })),
  });
}
