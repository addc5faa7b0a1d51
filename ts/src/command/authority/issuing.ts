/** What `cert issue` and `cert renew` share: a certificate is recorded, and only then written. */

import { equalBytes } from '../../formats/bytes.ts';
import { type Authority, type CertificateInfo, readCertificates } from '../../x509/index.ts';
import { adding, hasCode } from '../failure.ts';
import { warnIfOutlivesIssuer, warnIfUnfitForTls } from '../files/certificate-warnings.ts';
import { writeCertificates } from '../files/certificates.ts';
import type { Output } from '../files/output.ts';
import { print } from '../terminal/print.ts';
import type { OpenAuthority } from './open.ts';

/** Those of `chain` that are for other keys follow the new certificate in its file. */
export async function recordAndWriteCertificate(
  { record, certificates: issuers, ledgerPath, isNewLedger }: OpenAuthority,
  output: Output,
  certify: (authority: Authority) => Promise<Uint8Array>,
  chain: CertificateInfo[] = [],
): Promise<void> {
  const der = await record(async (authority) => {
    await rememberReplaced(authority, output.earlier);
    return certify(authority);
  });
  const [issued] = readCertificates(der) as [CertificateInfo];
  const others = chain.filter((each) => !equalBytes(each.publicKeyInfo, issued.publicKeyInfo));
  await writeCertificates(output, [issued, ...others]).catch(
    adding(`The ledger has the certificate, with the serial number ${issued.serialNumber}.`),
  );
  if (isNewLedger && output.kind !== 'standard output') {
    await print(`Started the ledger ${ledgerPath}. Back it up with the key`);
  }
  warnIfOutlivesIssuer(issued, issuers);
  warnIfUnfitForTls(issued, issuers);
}

/** One from before the ledger could otherwise never be revoked, once its file is gone. */
async function rememberReplaced(authority: Authority, file: Uint8Array): Promise<void> {
  try {
    for (const { der } of file.length > 0 ? readCertificates(file) : []) {
      await authority.merge(der).catch(unlessForeign);
    }
  } catch (error) {
    unlessForeign(error);
  }
}

function unlessForeign(error: unknown): void {
  const isForeign = hasCode(
    error,
    'ERR_INVALID_ARGUMENT',
    'ERR_INVALID_FORMAT',
    'ERR_UNSUPPORTED_ALGORITHM',
    'ERR_PREHASH_NOT_ALLOWED',
  );
  if (!isForeign) {
    throw error;
  }
}
