/** Reads a signer's time-stamp tokens (RFC 3161, section 2.4.2). Nothing here trusts one. */

import { invalidArgument, type PicnicError } from '../errors.ts';
import { readSignedData, readSignerInfo, type SignerInfo } from '../formats/cms/signed-data.ts';
import { readTstInfo, TST_INFO, type TstInfo } from '../formats/cms/timestamp.ts';
import { byEncoding, readValue, type Value } from '../formats/der/reader.ts';
import { SET } from '../formats/der/tags.ts';
import { readOctets } from '../formats/der/values.ts';
import { attempt, badTimestamp } from '../formats/refusals.ts';
import { isOid } from '../x509/extended-key-usage.ts';
import { listAttributes } from './attributes.ts';
import { type CmsSigner, readCmsSigner } from './cms-signer.ts';
import { embeddedIn } from './embedded.ts';

/** The unsigned attribute that holds a token (appendix A). */
export const TOKEN_ATTRIBUTE = '1.2.840.113549.1.9.16.2.14';
export const MAX_TOKENS = 4;

export function checkPolicy(policy: unknown): string {
  if (!isOid(policy)) {
    throw invalidArgument('The time-stamp policy must be an OID, such as 1.2.3.4.');
  }
  return policy;
}

export interface TimestampToken extends TstInfo {
  /** The TSTInfo, as it was signed. */
  readonly content: Uint8Array;
  readonly signer: CmsSigner;
}

/** One that cannot be read stands here as its error. Their order is not the file's. */
export function tokensOf({ unsignedAttributes }: SignerInfo): (TimestampToken | PicnicError)[] {
  const values = (unsignedAttributes ? listAttributes(unsignedAttributes) : [])
    .filter(({ type }) => type === TOKEN_ATTRIBUTE)
    .flatMap((attribute) => attribute.values.items(SET));
  if (values.length > MAX_TOKENS) {
    throw badTimestamp(`The signature has more than ${MAX_TOKENS} time-stamps.`);
  }
  return values.sort(byEncoding).map((value) => attempt(() => readToken(value)));
}

export function readToken(value: Value): TimestampToken {
  const signedData = readSignedData(value.as('BER', 'a time-stamp'));
  const { contentType, content, signers } = signedData;
  if (contentType !== TST_INFO || !content || signers.length !== 1) {
    throw badTimestamp('It is not a token with one signer.');
  }
  const info = readSignerInfo(signers[0] as Value);
  const signer = readCmsSigner(info, TST_INFO, embeddedIn(signedData));
  if (signer.claims.certificateHashes.length === 0) {
    throw badTimestamp("It has no signed attribute that names its authority's certificate.");
  }
  const bytes = readOctets(content.unwrap());
  const tstInfo = readTstInfo(readValue(bytes, { ...content.source, rules: 'DER' }));
  return { ...tstInfo, content: bytes, signer };
}
