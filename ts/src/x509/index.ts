/** `picnic-pq/x509`: a small certificate authority, and the checking of chains. */

import { checkOptions } from '../arguments/options.ts';
import { readCertificate } from '../formats/certificate.ts';
import type { Encoded } from '../formats/items.ts';
import { LABELS } from '../formats/kinds.ts';
import { toPem } from '../formats/pem.ts';
import { readOne } from '../formats/select.ts';
import { parseCertificates } from './certificates.ts';
import { findBestPath, readPolicy } from './chain.ts';
import { describeCertificate } from './describe.ts';
import type { CertificateInfo, TrustOptions } from './types.ts';

export type { Signer } from '../formats/signer.ts';
export {
  createSelfSigned,
  type IssueOptions,
  issueCertificate,
  type SelfSignedOptions,
} from './issue.ts';
export {
  createRequest,
  readRequest,
  requestToPem,
  verifyRequest,
} from './request.ts';
export type { CertificateInfo, RequestInfo, RequestOptions } from './types.ts';

export interface VerifyCertificateOptions extends TrustOptions {
  /** Certificates that may link this one to a root, in any order. They are not trusted. */
  chain?: readonly Encoded[] | undefined;
}

/**
 * The path from the certificate to a trusted root. It rejects unless there is a valid one.
 * Revocation is not checked. Certificates after the first in a PEM file count as `chain`.
 */
export async function verifyCertificate(
  certificate: Encoded,
  options: VerifyCertificateOptions,
): Promise<CertificateInfo[]> {
  const { chain = [], ...trusting } = checkOptions(options, [
    'trust',
    'chain',
    'at',
    'allowPrehash',
  ]);
  const policy = readPolicy(trusting);
  const given = parseCertificates([certificate], 'The certificate');
  const others = [...given.slice(1), ...parseCertificates(chain, 'chain')];
  const { path, fault } = findBestPath({ leaves: given.slice(0, 1), others, policy });
  if (fault) {
    throw fault;
  }
  return path.map(describeCertificate);
}

/** What each certificate in a file says, unchecked. */
export function readCertificates(input: Encoded): CertificateInfo[] {
  return parseCertificates([input], 'The certificate').map(describeCertificate);
}

export function certificateToPem(certificate: Encoded): string {
  const { der } = readCertificate(readOne(certificate, 'The certificate', 'certificate'));
  return toPem(LABELS.certificate[0], der);
}
