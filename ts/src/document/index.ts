/**
 * CMS signatures on documents of any size.
 *
 * @module picnic-pq/document
 */

export type { CosignerKeyPair, CosignerKeys } from '../formats/keys/cosigner.ts';
export type { Signer } from '../formats/keys/signing-key.ts';
export type { Evidence, Refusal, TimestampEvidence } from '../x509/evidence.ts';
export type { RevocationEvidence } from '../x509/path-revocation.ts';
export type { TrustFileError } from '../x509/trust-files.ts';
export { createTrustStore, type TrustStore, type TrustStoreOptions } from '../x509/trust-store.ts';
export { addCrls } from './add-crls.ts';
export { addTimestamp, type TimestampOptions } from './add-timestamp.ts';
export {
  attachDocument,
  type DetachedDocument,
  detachDocument,
  type OpenedDocument,
  openDocument,
} from './attached.ts';
export type { Progress } from './digest.ts';
export type { RequiredSigner } from './requirements.ts';
export type { SignerResult, Timestamp, VerifiedDocument, VerifiedSigner } from './results.ts';
export { type SignDocumentOptions, signDocument } from './sign.ts';
export { readSignature, type SignatureInfo, type SignerClaims } from './signature-info.ts';
export type { DocumentSource } from './source.ts';
export { answerTimestampRequest, type TimestampAuthorityOptions } from './timestamp-authority.ts';
export type { TimestampAuthority } from './timestamp-client.ts';
export {
  type VerifyDocumentOptions,
  type VerifySignersOptions,
  verifyDocument,
  verifySigners,
} from './verify.ts';
