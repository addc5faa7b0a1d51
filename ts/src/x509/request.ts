/** Making certificate requests, and checking that their own key signed them. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { badSignature } from '../formats/failures.ts';
import type { Encoded } from '../formats/items.ts';
import { LABELS } from '../formats/kinds.ts';
import { parseNewName } from '../formats/names/parse.ts';
import { toPem } from '../formats/pem.ts';
import { encodePublicKeyInfo } from '../formats/public-key-info.ts';
import { decodeRequest, type Request, writeRequestFields } from '../formats/request.ts';
import { readOne } from '../formats/select.ts';
import { isSignedBy, writeSigned } from '../formats/signature.ts';
import { withSigningKey } from '../formats/signer.ts';
import { isSignedByClassicalKey } from './classical.ts';
import { describeRequest } from './describe.ts';
import type { RequestInfo, RequestOptions } from './types.ts';

/** A request, in DER, that a CA certify this name and key. */
export async function createRequest(options: RequestOptions): Promise<FreshBytes> {
  const checked = checkOptions(options, ['subject', 'secretKey', 'signer']);
  const subject = parseNewName(checked.subject, 'subject');
  return withSigningKey(checked, (key) =>
    writeSigned(writeRequestFields(subject, encodePublicKeyInfo(key.publicKey)), key),
  );
}

/** What a request says, unchecked. */
export function readRequest(request: Encoded): RequestInfo {
  return describeRequest(parseRequest(request));
}

/** Rejects unless the request was signed with its own key. Anyone can claim any name. */
export async function verifyRequest(
  request: Encoded,
  options: { allowPrehash?: boolean | undefined } = {},
): Promise<RequestInfo> {
  const allowPrehash = checkFlag(
    checkOptions(options, ['allowPrehash']).allowPrehash,
    'allowPrehash',
  );
  const parsed = parseRequest(request);
  await checkRequest(parsed, allowPrehash);
  return describeRequest(parsed);
}

export function requestToPem(request: Encoded): string {
  return toPem(LABELS.request[0], parseRequest(request).der);
}

export function parseRequest(input: Encoded): Request {
  return decodeRequest(readOne(input, 'The request', 'request'));
}

export async function checkRequest({ signed, key }: Request, allowPrehash: boolean): Promise<void> {
  const isValid = key.publicKey
    ? isSignedBy(signed, key.publicKey, allowPrehash)
    : await isSignedByClassicalKey(signed, key);
  if (!isValid) {
    throw badSignature('The request was not signed with its own key, or was changed afterwards.');
  }
}
