/** How a ledger's certificates are named and shown. */

import { Option } from 'commander';
import type { LedgerEntry } from '../../x509/index.ts';
import type { Facts } from '../facts.ts';
import { usage } from '../failure.ts';
import { readCertificateFile } from '../files/certificates.ts';

export const serialOption = (): Option =>
  new Option('--serial <hex>', "the certificate's serial number, in place of its file");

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

export function entryFacts({ subject, serialNumber, revocation }: LedgerEntry): Facts {
  return { subject, serialNumber, ...revocation };
}
