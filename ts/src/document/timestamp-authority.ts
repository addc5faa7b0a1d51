/** The TSA's side of RFC 3161. */

import { type Bytes, copy, type FreshBytes, toBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import {
  encodeSignedData,
  partsOf,
  withCertificates,
  withSigner,
} from '../formats/cms/signed-data.ts';
import {
  readTimestampRequest,
  type TimestampFailure,
  type TimestampRequest,
  TST_INFO,
  writeGrant,
  writeRejection,
  writeTstInfo,
} from '../formats/cms/timestamp.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { hashOf, SHA_2 } from '../formats/hashes.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/keys/signing-key.ts';
import { attempt, isRefusal } from '../formats/refusals.ts';
import { parseCertificates } from '../formats/x509/certificate.ts';
import { throwWorst } from '../x509/faults.ts';
import { validityFaults } from '../x509/path-rules.ts';
import { newSigner, ownCertificate } from './new-signer.ts';
import { checkPolicy } from './timestamp-token.ts';
import { tsaFaults } from './verify-timestamps.ts';

/** The key, certificates and policy of a time-stamping authority (TSA). */
export interface TimestampAuthorityOptions extends SigningKeyOptions {
  /**
   * The TSA's certificate, whose only extended key usage is `timeStamping`, and any that link it to
   * a trust anchor.
   */
  certificates: readonly Encoded[];
  /** The OID of the policy under which it issues tokens. An OID under `2.25.` needs no registration. */
  policy: string;
}

const MAX_REQUEST_BYTES = 2 ** 16;
/** RFC 5652, section 5.1, for content that is not plain data. */
const TOKEN_VERSION = 3;

/**
 * Answers a time-stamp request with a token that is signed with Picnic, at the system's time. With
 * HTTP and a good clock, that is a whole time-stamping authority (TSA). Each token has the time to
 * the millisecond, and a random serial number. No record of it is kept.
 *
 * @param request An RFC 3161 request in DER, for a SHA-256, SHA-384 or SHA-512 digest.
 * @param options One of `secretKey` and `signer`, `certificates` and `policy`.
 * @returns The response, in DER. For a request that is bad, or over 64 KiB, it is a rejection.
 * @throws `ERR_INVALID_KEY` if the key is malformed, or none of the certificates is for it.
 * @throws `ERR_KEY_USAGE`, `ERR_CERTIFICATE_EXPIRED` or `ERR_CERTIFICATE_NOT_YET_VALID` if its
 *   certificate cannot sign tokens now.
 * @throws `ERR_INVALID_ARGUMENT` or `ERR_INVALID_FORMAT` for a bad option or certificate.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { addTimestamp, answerTimestampRequest, signDocument, verifyDocument } from 'picnic-pq/document';
 * import { createSelfSigned } from 'picnic-pq/x509';
 *
 * const clock = { secretKey: keygen().secretKey };
 * const certificates = [await createSelfSigned({ ...clock, subject: 'CN=Clock', extendedKeyUsages: ['timeStamping'] })];
 * const authority = (request) => answerTimestampRequest(request, { ...clock, certificates, policy: '2.25.1' });
 *
 * const { secretKey, publicKey } = keygen();
 * const contract = new Blob(['Pay 10.']);
 * const stamped = await addTimestamp(await signDocument(contract, { secretKey }), authority);
 * const { timestamp } = await verifyDocument(contract, stamped, { publicKey, timestampTrust: certificates });
 * timestamp.authority; // => 'CN=Clock'
 * ```
 */
export async function answerTimestampRequest(
  request: Bytes,
  options: TimestampAuthorityOptions,
): Promise<FreshBytes> {
  const checked = checkOptions(options, ['secretKey', 'signer', 'certificates', 'policy']);
  const policy = checkPolicy(checked.policy);
  const certificates = parseCertificates(checked.certificates, 'certificates');
  const asked = acceptable(toBytes(request, 'The request'), policy);

  return withSigningKey(checked, async (key) => {
    const now = new Date();
    const certificate = ownCertificate(key.publicKey, certificates, tsaFaults);
    throwWorst(validityFaults(certificate, now));
    if (typeof asked === 'string') {
      return writeRejection(asked);
    }
    const content = writeTstInfo(asked, policy, now);
    const statement = { certificate, contentType: TST_INFO };
    const signer = await newSigner(key, 'SHA-512', hashOf('SHA-512', content), statement);
    const bare = { ...partsOf(undefined), version: TOKEN_VERSION, contentType: TST_INFO, content };
    const parts = withCertificates(bare, asked.wantsCertificates ? certificates : []);
    return writeGrant(encodeSignedData(withSigner(parts, signer)));
  });
}

/** Section 2.4.1. */
function acceptable(bytes: Uint8Array, policy: string): TimestampRequest | TimestampFailure {
  const request =
    bytes.length > MAX_REQUEST_BYTES ? undefined : attempt(() => readTimestampRequest(copy(bytes)));
  if (!request || isRefusal(request)) {
    return 'badDataFormat';
  }
  const digestName = SHA_2.get(request.imprint.algorithm);
  if (!digestName) {
    return 'badAlg';
  }
  if (digestName !== `SHA-${8 * request.imprint.hash.length}`) {
    return 'badDataFormat';
  }
  if (request.policy !== undefined && request.policy !== policy) {
    return 'unacceptedPolicy';
  }
  return request.hasExtensions ? 'unacceptedExtension' : request;
}
