/** `picnic-pq/document`: detached CMS signatures on documents of any size. */

export type { Signer } from '../formats/signer.ts';
export { addTimestamp } from './add-timestamp.ts';
export type { TimestampAuthority } from './authority.ts';
export { readSignature, type SignatureInfo, type SignerClaims } from './describe.ts';
export type { Progress } from './digest.ts';
export { type SignDocumentOptions, signDocument } from './sign.ts';
export type { DocumentSource } from './source.ts';
export type { Timestamp } from './stamps.ts';
export type { VerifiedDocument } from './verdicts.ts';
export {
  type SignerResult,
  type VerifyDocumentOptions,
  verifyDocument,
  verifySigners,
} from './verify.ts';
