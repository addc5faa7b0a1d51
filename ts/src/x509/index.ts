/** `picnic-pq/x509`: a small certificate authority, and the checking of chains. */

import { checkOptions } from '../arguments/options.ts';
import { readCertificate } from '../formats/certificate.ts';
import type { Encoded } from '../formats/items.ts';
import { LABELS } from '../formats/kinds.ts';
import { toPem } from '../formats/pem.ts';
import { readOne } from '../formats/select.ts';
import { parseCertificates } from './certificates.ts';
import { findBestPath, isClassical } from './chain.ts';
import { describeCertificate } from './describe.ts';
import { readPolicy, TRUST_OPTIONS } from './policy.ts';
import { type ExtendedKeyUsage, nameOfPurpose, purposeFaults, toPurpose } from './purposes.ts';
import type { CertificateInfo, TrustOptions } from './types.ts';

export type { RevocationReason } from '../formats/revocation-list.ts';
export type { Signer } from '../formats/signer.ts';
export {
  createSelfSigned,
  type IssueOptions,
  issueCertificate,
  type SelfSignedOptions,
} from './issue.ts';
export { type CrlInfo, crlToPem, readCrl } from './lists.ts';
export {
  createRequest,
  readRequest,
  requestToPem,
  verifyRequest,
} from './request.ts';
export { type CrlOptions, createCrl, type Revocation } from './revoke.ts';
export type { CertificateInfo, RequestInfo, RequestOptions } from './types.ts';

/** Whom `verifyCertificate` trusts, and when. */
export interface VerifyCertificateOptions extends TrustOptions {
  /** Certificates that may link this one to a root, in any order. They are not trusted. */
  chain?: readonly Encoded[] | undefined;
  /** A usage, as a name or an OID, that no certificate of the path may rule out. */
  extendedKeyUsage?: ExtendedKeyUsage | undefined;
}

/**
 * Finds a valid path from a certificate to a trusted root, or rejects. Revocation is checked only
 * with `crls`. Host names and policies are not.
 *
 * @param certificate PEM or DER. Certificates after the first in a PEM file count as `chain`.
 * @param options The roots to `trust`, and optionally `chain`, `crls`, `extendedKeyUsage`, `at`,
 *   `allowClassical` and `allowPrehash`.
 * @returns The path, from this certificate to its root. It has `classical: true` if a link is
 *   signed with RSA, ECDSA or Ed25519.
 * @throws `ERR_UNTRUSTED_CERTIFICATE` if no path of Picnic signatures leads to a trusted root.
 * @throws `ERR_BAD_SIGNATURE` if a certificate was changed after it was signed.
 * @throws `ERR_CERTIFICATE_EXPIRED` or `ERR_CERTIFICATE_NOT_YET_VALID` if one is not valid at `at`.
 * @throws `ERR_CERTIFICATE_REVOKED` if one is on its issuer's list.
 * @throws `ERR_REVOCATION_UNKNOWN` with `crls`, if an issuer has no genuine, current list there.
 * @throws `ERR_NOT_A_CA` or `ERR_KEY_USAGE` if an issuer may not sign certificates, or the path
 *   rules out `extendedKeyUsage`.
 * @throws `ERR_PATH_TOO_LONG` if a path length is exceeded, or the search reaches its limits.
 * @throws `ERR_CRITICAL_EXTENSION` for name constraints, or an unknown critical extension.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT`, `ERR_INVALID_KEY` or `ERR_UNSUPPORTED_ALGORITHM` if a certificate
 *   is damaged, holds a malformed key or is signed in an unknown way.
 * @throws `ERR_INVALID_ARGUMENT` for an empty `trust`, or a bad or unknown option.
 * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_OUT_OF_MEMORY` if the runtime cannot do the work.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import * as x509 from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const root = await x509.createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const request = await x509.createRequest({ subject: 'CN=Bob', secretKey: keygen().secretKey });
 * const certificate = await x509.issueCertificate(request, { issuer: root, secretKey });
 *
 * const path = await x509.verifyCertificate(certificate, { trust: [root] });
 * path.map(({ subject }) => subject); // => ['CN=Bob', 'CN=Root']
 * ```
 */
export async function verifyCertificate(
  certificate: Encoded,
  options: VerifyCertificateOptions,
): Promise<CertificateInfo[] & { readonly classical?: true }> {
  const checked = checkOptions(options, [...TRUST_OPTIONS, 'chain', 'extendedKeyUsage']);
  const { chain = [], extendedKeyUsage } = checked;
  const policy = readPolicy(checked);
  const purpose = extendedKeyUsage === undefined ? undefined : toPurpose(extendedKeyUsage);
  const given = parseCertificates([certificate], 'The certificate');
  const { path, fault } = await findBestPath({
    leaves: given.slice(0, 1),
    others: [...given.slice(1), ...parseCertificates(chain, 'chain')],
    policy,
    moreRules: (each) => (purpose ? purposeFaults(each, [purpose], nameOfPurpose(purpose)) : []),
  });
  if (fault) {
    throw fault;
  }
  const described = path.map(describeCertificate);
  return isClassical(path) ? Object.assign(described, { classical: true as const }) : described;
}

/**
 * What each certificate in a file says, unchecked. To check one, use `verifyCertificate`.
 *
 * @param input DER, or PEM with one certificate or more.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not a certificate.
 * @throws `ERR_INVALID_KEY` if the Picnic key in it is malformed.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createSelfSigned, readCertificates } from 'picnic-pq/x509';
 *
 * const der = await createSelfSigned({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * readCertificates(der)[0].keyAlgorithm; // => 'picnic-L1-FS'
 * ```
 */
export function readCertificates(input: Encoded): CertificateInfo[] {
  return parseCertificates([input], 'The certificate').map(describeCertificate);
}

/**
 * Writes a certificate as PEM.
 *
 * @param certificate DER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one certificate.
 * @throws `ERR_INVALID_KEY` if the Picnic key in it is malformed.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { certificateToPem, createSelfSigned } from 'picnic-pq/x509';
 *
 * const der = await createSelfSigned({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * certificateToPem(der).startsWith('-----BEGIN CERTIFICATE-----'); // => true
 * ```
 */
export function certificateToPem(certificate: Encoded): string {
  const { der } = readCertificate(readOne(certificate, 'The certificate', 'certificate'));
  return toPem(LABELS.certificate[0], der);
}
