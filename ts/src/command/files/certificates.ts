/** Files of certificates. They are parsed here, so that a damaged file is named, and is not blamed on another later. */

import { equalBytes } from '../../formats/bytes.ts';
import { withArticle } from '../../formats/files/item-kinds.ts';
import { attempt } from '../../formats/refusals.ts';
import { identify, type Kind } from '../../keys/index.ts';
import { type CertificateInfo, certificateToPem, readCertificates } from '../../x509/index.ts';
import { about, nameOf, usage } from '../failure.ts';
import { readEach, readSmallFile } from '../io/input.ts';
import { warn } from '../terminal/print.ts';
import type { Output } from './output.ts';

/** `alsoUsed` are other kinds that the command reads from the same file. */
export function readCertificateFile(path: string, alsoUsed: Kind[] = []): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a certificate');
    readCertificates(bytes);
    warnOfUnusedItems(path, bytes, ['certificate', ...alsoUsed]);
    return bytes;
  });
}

export function readCertificateFiles(paths: string[]): Promise<Uint8Array[]> {
  return readEach(paths, (path) => readCertificateFile(path));
}

/** Certificates and CRLs, which the caller has the library parse. */
export async function readBundleFile(path: string, what: string): Promise<Uint8Array> {
  const bytes = await readSmallFile(path, what);
  warnOfUnusedItems(path, bytes, ['certificate', 'revocation list']);
  return bytes;
}

/** The certificate's file, or its serial number. */
export async function readNamedCertificate(
  path: string | undefined,
  serial: string | undefined,
): Promise<Uint8Array | string> {
  if ((path === undefined) === (serial === undefined)) {
    throw usage("Give either the certificate's file or its --serial.");
  }
  return serial ?? readCertificateFile(path as string);
}

/** An earlier certificate is kept, unless one of these can stand in for it. */
export function writeCertificates(
  output: Output,
  certificates: [CertificateInfo, ...CertificateInfo[]],
): Promise<void> {
  const isRenewed = (earlier: CertificateInfo) =>
    certificates.some(({ ca, subject, publicKeyInfo }) => {
      const hasSubject = subject === earlier.subject;
      const hasKey = equalBytes(publicKeyInfo, earlier.publicKeyInfo);
      return earlier.ca ? ca && hasSubject && hasKey : hasSubject || hasKey;
    });
  const pem = certificates.map(({ der }) => certificateToPem(der)).join('');
  return output.write(pem, `the certificate of ${certificates[0].subject}`, async (file) => {
    const earlier = attempt(() => readCertificates(file));
    return Array.isArray(earlier) && earlier.every(isRenewed);
  });
}

/** A secret key is often kept with its certificate, and nobody expects it to count there. */
function warnOfUnusedItems(path: string, bundle: Uint8Array, used: Kind[]): void {
  const kinds = [...new Set(identify(bundle))];
  if (!kinds.some((kind) => used.includes(kind))) {
    return;
  }
  for (const kind of kinds.filter((each) => !used.includes(each))) {
    if (!kind.endsWith('secret key')) {
      warn(`${nameOf(path)} also holds ${withArticle(kind)}, which is ignored there.`);
    }
  }
}
