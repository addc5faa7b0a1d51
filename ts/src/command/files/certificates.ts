/** Files of certificates. They are parsed here, so that a damaged file is named, and is not blamed on another later. */

import { equalBytes } from '../../formats/bytes.ts';
import { attempt } from '../../formats/failures.ts';
import type { Kind } from '../../keys/index.ts';
import { type CertificateInfo, certificateToPem, readCertificates } from '../../x509/index.ts';
import { about } from '../failure.ts';
import { readEach, readSmallFile } from '../io/input.ts';
import { warnOfUnusedItems } from './bundles.ts';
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

/** A CA's certificate is not lost to one that could not stand in for it. */
export function writeCertificates(
  output: Output,
  certificates: [CertificateInfo, ...CertificateInfo[]],
): Promise<void> {
  const isRenewed = (earlier: CertificateInfo) =>
    certificates.some(
      ({ ca, subject, publicKeyInfo }) =>
        ca && subject === earlier.subject && equalBytes(publicKeyInfo, earlier.publicKeyInfo),
    );
  const pem = certificates.map(({ der }) => certificateToPem(der)).join('');
  return output.write(pem, `the certificate of ${certificates[0].subject}`, async (file) => {
    const earlier = attempt(() => readCertificates(file));
    return Array.isArray(earlier) && earlier.every((each) => !each.ca || isRenewed(each));
  });
}
