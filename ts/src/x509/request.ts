/** Certificate requests (RFC 2986). */

import { CertificationRequest, CertificationRequestInfo } from '@peculiar/asn1-csr';
import type { FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { plainSignatureAlgorithm } from '../formats/algorithms.ts';
import { toDer } from '../formats/der.ts';
import { type Encoded, toPem } from '../formats/pem.ts';
import { toPublicKeyInfo } from '../formats/public-key-info.ts';
import { withSigningKey } from '../formats/signer.ts';
import { parseName } from './names.ts';
import { checkRequest, parseRequest, REQUEST_LABELS } from './received-request.ts';
import type { RequestInfo, RequestOptions } from './types.ts';

/** A request, in DER, that a CA certify this name and key. */
export async function createRequest(options: RequestOptions): Promise<FreshBytes> {
  checkOptions(options, ['subject', 'secretKey', 'signer']);
  const subject = parseName(options.subject, 'subject');
  return withSigningKey(options, async (key) => {
    const subjectPKInfo = toPublicKeyInfo(key.publicKey);
    const certificationRequestInfo = new CertificationRequestInfo({ subject, subjectPKInfo });
    const signature = await key.sign(toDer(certificationRequestInfo));
    return toDer(
      new CertificationRequest({
        certificationRequestInfo,
        signatureAlgorithm: plainSignatureAlgorithm(),
        signature: signature.buffer,
      }),
    );
  });
}

/** What a request says, unchecked. */
export function readRequest(request: Encoded): RequestInfo {
  return parseRequest(request).info;
}

/** Rejects unless the request was signed with its own key. Anyone can claim any name. */
export async function verifyRequest(
  request: Encoded,
  options: { allowPrehash?: boolean | undefined } = {},
): Promise<RequestInfo> {
  const { allowPrehash } = checkOptions(options, ['allowPrehash']);
  const parsed = parseRequest(request);
  await checkRequest(parsed, allowPrehash);
  return parsed.info;
}

export function requestToPem(request: Encoded): string {
  return toPem(REQUEST_LABELS[0], readRequest(request).der);
}
