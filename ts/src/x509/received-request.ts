/** Reads a certificate request, and checks that its own key signed it. */

import { CertificationRequest } from '@peculiar/asn1-csr';
import { checkFlag } from '../arguments/checks.ts';
import { fromExactDer, toDer } from '../formats/der.ts';
import { badSignature } from '../formats/failures.ts';
import { type Encoded, readOne } from '../formats/pem.ts';
import { isSignedBy } from '../formats/signature.ts';
import { isSignedByClassicalKey } from './classical.ts';
import { describeSubject } from './subject.ts';
import type { RequestInfo } from './types.ts';

export const REQUEST_LABELS = ['CERTIFICATE REQUEST', 'NEW CERTIFICATE REQUEST'] as const;

export interface Request {
  readonly info: RequestInfo;
  readonly request: CertificationRequest;
}

export function parseRequest(input: Encoded): Request {
  const { der } = readOne(input, 'The request', REQUEST_LABELS);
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
