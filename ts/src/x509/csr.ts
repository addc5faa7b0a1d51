/** Making certificate signing requests (CSRs), and checking that their own key signed them. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { LABELS } from '../formats/files/item-kinds.ts';
import { toPem } from '../formats/files/pem.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { encodePublicKeyInfo } from '../formats/keys/public-key-info.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/keys/signing-key.ts';
import { parseNewName } from '../formats/names/parse.ts';
import { badSignature } from '../formats/refusals.ts';
import { type PrehashOptions, writeSigned } from '../formats/signature.ts';
import { parseRequest, type Request, writeRequestFields } from '../formats/x509/csr.ts';
import { describeRequest, type RequestInfo } from './certificate-info.ts';
import { isSignedByAnyKey } from './signature-checks.ts';

/** The name to be certified, and the key that it is for. */
export interface RequestOptions extends SigningKeyOptions {
  /**
   * A distinguished name of up to 4,096 characters, such as `CN=Alice,O=Example` or
   * `/O=Example/CN=Alice`.
   */
  subject: string;
}

/**
 * Makes a certificate signing request (CSR, PKCS#10), which asks a CA to certify this name and key.
 *
 * @param options The `subject`, and one of `secretKey` and `signer`.
 * @returns The CSR, in DER.
 * @throws `ERR_INVALID_ARGUMENT` for a bad name or option, or unless there is exactly one key.
 * @throws `ERR_INVALID_KEY` if the key is malformed.
 * @throws `ERR_BAD_SIGNATURE` if a `signer`'s signature does not match its public key.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createRequest, readRequest } from 'picnic-pq/x509';
 *
 * const request = await createRequest({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * readRequest(request).subject; // => 'CN=Alice'
 * ```
 */
export async function createRequest(options: RequestOptions): Promise<FreshBytes> {
  const checked = checkOptions(options, ['subject', 'secretKey', 'signer']);
  const subject = parseNewName(checked.subject, 'subject');
  return withSigningKey(checked, (key) =>
    writeSigned(writeRequestFields(subject, encodePublicKeyInfo(key.publicKey)), key),
  );
}

/**
 * What a CSR says, unchecked. To check it, use `verifyRequest`.
 *
 * @param request PEM or DER.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one CSR.
 * @throws `ERR_INVALID_KEY` if the Picnic key in it is malformed.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createRequest, readRequest } from 'picnic-pq/x509';
 *
 * const request = await createRequest({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * readRequest(request).keyAlgorithm; // => 'picnic-L1-FS'
 * ```
 */
export function readRequest(request: Encoded): RequestInfo {
  return describeRequest(parseRequest(request));
}

/**
 * Gives what a CSR says, if it was signed with the key that it holds. That does not show that the
 * subject is true: anyone can claim any name.
 *
 * @param request PEM or DER, for a Picnic, RSA, EC or Ed25519 key.
 * @param options Optionally `allowPrehash`.
 * @throws `ERR_BAD_SIGNATURE` if another key signed it, or it was changed afterwards.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_UNSUPPORTED_ALGORITHM` for a key or a signature of another kind.
 * @throws `ERR_INVALID_FORMAT` or `ERR_INVALID_KEY` if the CSR or its key is damaged.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes, or for a bad option.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createRequest, verifyRequest } from 'picnic-pq/x509';
 *
 * const request = await createRequest({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * const { subject } = await verifyRequest(request);
 * subject; // => 'CN=Alice'
 * ```
 */
export async function verifyRequest(
  request: Encoded,
  options: PrehashOptions = {},
): Promise<RequestInfo> {
  const checked = checkOptions(options, ['allowPrehash']);
  const allowPrehash = checkFlag(checked.allowPrehash, 'allowPrehash');
  const parsed = parseRequest(request);
  await checkRequest(parsed, allowPrehash);
  return describeRequest(parsed);
}

/**
 * Writes a CSR as PEM.
 *
 * @param request DER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one CSR.
 * @throws `ERR_INVALID_KEY` if the Picnic key in it is malformed.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createRequest, requestToPem } from 'picnic-pq/x509';
 *
 * const request = await createRequest({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * requestToPem(request).startsWith('-----BEGIN CERTIFICATE REQUEST-----'); // => true
 * ```
 */
export function requestToPem(request: Encoded): string {
  return toPem(LABELS.request[0], parseRequest(request).der);
}

export async function checkRequest({ signed, key }: Request, allowPrehash: boolean): Promise<void> {
  if (!(await isSignedByAnyKey(signed, key, { allowPrehash }))) {
    throw badSignature('The request was not signed with its own key, or was changed afterwards.');
  }
}
