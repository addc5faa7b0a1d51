/** Self-signed certificates, and certificates for CSRs. Nothing here keeps a record of them. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/keys/signing-key.ts';
import { parseNewName } from '../formats/names/parse.ts';
import { parseCertificates } from '../formats/x509/certificate.ts';
import { parseRequest } from '../formats/x509/csr.ts';
import type { GrantOptions, TermOptions } from './certificate-terms.ts';
import { readTerms, TERM_OPTIONS } from './certificate-terms.ts';
import { checkRequest, type RequestOptions } from './csr.ts';
import { certify, certifySelf, subjectOf } from './sign-certificate.ts';

/** The name, the key and the terms of a self-signed certificate. */
export interface SelfSignedOptions extends RequestOptions, TermOptions {}

/** The CA's certificate and key, and the terms that it grants. */
export interface IssueOptions extends SigningKeyOptions, GrantOptions {
  /** The CA's certificate. The secret key or signer must be its own. */
  issuer: Encoded;
}

/**
 * Makes a certificate that is signed with its own key. With `ca`, it is that of a root CA.
 *
 * @param options The `subject`, one of `secretKey` and `signer`, and optionally the terms,
 *   such as `ca` and `days`.
 * @returns The certificate, in DER.
 * @throws `ERR_INVALID_ARGUMENT` for a bad name, term or option, or unless there is exactly one
 *   key.
 * @throws `ERR_INVALID_KEY` if the key is malformed.
 * @throws `ERR_BAD_SIGNATURE` if a `signer`'s signature does not match its public key.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createSelfSigned, readCertificates } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const root = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * readCertificates(root)[0].issuer; // => 'CN=Root'
 * ```
 */
export async function createSelfSigned(options: SelfSignedOptions): Promise<FreshBytes> {
  const checked = checkOptions(options, ['subject', 'secretKey', 'signer', ...TERM_OPTIONS]);
  const name = parseNewName(checked.subject, 'subject');
  const terms = readTerms(checked);
  return withSigningKey(checked, (key) => certifySelf(name, key, terms));
}

/**
 * Checks a CSR's signature, and certifies its subject and key. Nothing else is taken from it.
 * Anyone can claim any name, so look at the subject first, with `verifyRequest`. No record is kept:
 * for that, use `openAuthority`.
 *
 * @param request A CSR, as PEM or DER, for a Picnic, RSA, EC or Ed25519 key.
 * @param options The `issuer`, its `secretKey` or `signer`, and optionally another `subject`,
 *   `allowPrehash` and the terms of `createSelfSigned`.
 * @returns The certificate, in DER.
 * @throws `ERR_BAD_SIGNATURE` if the CSR's signature, or a `signer`'s, does not match its key.
 * @throws `ERR_INVALID_KEY` if a key is malformed, or the signing key is not the issuer's.
 * @throws `ERR_NOT_A_CA`, `ERR_KEY_USAGE`, `ERR_PATH_TOO_LONG` or `ERR_NAME_CONSTRAINT` if the issuer
 *   may not sign this.
 * @throws `ERR_CERTIFICATE_EXPIRED` or `ERR_CERTIFICATE_NOT_YET_VALID` if the issuer is not valid
 *   at `notBefore`.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a CSR signed over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT` or `ERR_UNSUPPORTED_ALGORITHM` if the CSR or the issuer is
 *   damaged, or uses an unknown algorithm.
 * @throws `ERR_INVALID_ARGUMENT` for an empty subject, or a bad term or option.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import * as x509 from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const root = await x509.createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const request = await x509.createRequest({ subject: 'CN=Bob', secretKey: keygen().secretKey });
 *
 * const der = await x509.issueCertificate(request, { issuer: root, secretKey, days: 90 });
 * x509.readCertificates(der)[0].issuer; // => 'CN=Root'
 * ```
 */
export async function issueCertificate(
  request: Encoded,
  options: IssueOptions,
): Promise<FreshBytes> {
  const checked = checkOptions(options, [
    'issuer',
    'subject',
    'secretKey',
    'signer',
    'allowPrehash',
    ...TERM_OPTIONS,
  ]);
  const terms = readTerms(checked);
  const allowPrehash = checkFlag(checked.allowPrehash, 'allowPrehash');
  const parsed = parseRequest(request);
  const subject = subjectOf(parsed, checked.subject);
  const issuersFile = parseCertificates([checked.issuer], 'issuer');
  return withSigningKey(checked, async (key) => {
    await checkRequest(parsed, allowPrehash);
    return certify(subject, issuersFile, key, terms);
  });
}
