/** Certificate requests (RFC 2986). */

import { CertificationRequest, CertificationRequestInfo } from '@peculiar/asn1-csr';
import type { FreshBytes } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { plainSignatureAlgorithm } from '../formats/algorithms.ts';
import { fromExactDer, toDer } from '../formats/der.ts';
import { badSignature } from '../formats/failures.ts';
import { type Encoded, readOne, toPem } from '../formats/pem.ts';
import { toPublicKeyInfo } from '../formats/public-key-info.ts';
import { isSignedBy } from '../formats/signature.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { isSignedByClassicalKey } from './classical.ts';
import { parseName } from './names.ts';
import { describeSubject, type SubjectInfo } from './subject.ts';

const LABELS = ['CERTIFICATE REQUEST', 'NEW CERTIFICATE REQUEST'] as const;

export interface RequestOptions extends SigningKeyOptions {
  /** Such as `CN=Alice,O=Example`. */
  subject: string;
}

export interface RequestInfo extends SubjectInfo {
  readonly der: FreshBytes;
}

export interface Request {
  readonly info: RequestInfo;
  readonly request: CertificationRequest;
}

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
  return toPem(LABELS[0], readRequest(request).der);
}

export function parseRequest(input: Encoded): Request {
  const { der } = readOne(input, 'The request', LABELS);
  const request = fromExactDer(der, CertificationRequest, 'a certificate request');
  const { subject, subjectPKInfo } = request.certificationRequestInfo;
  return { info: { der, ...describeSubject(subject, subjectPKInfo) }, request };
}

export async function checkRequest(
  { info, request }: Request,
  allowPrehash: boolean | undefined,
): Promise<void> {
  const { certificationRequestInfo: fields, signatureAlgorithm: algorithm, signature } = request;
  const signed = { data: toDer(fields), algorithm, signature };
  const isValid = info.publicKey
    ? isSignedBy(signed, info.publicKey, checkFlag(allowPrehash, 'allowPrehash'))
    : await isSignedByClassicalKey(signed, fields.subjectPKInfo);
  if (!isValid) {
    throw badSignature('The request was not signed with its own key, or was changed afterwards.');
  }
}
