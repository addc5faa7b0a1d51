/** `picnic-pq/x509`: a small certificate authority, and the checking of chains. */

export type { RevocationReason } from '../formats/crl.ts';
export type { Signer } from '../formats/signer.ts';
export { type CrlInfo, crlToPem, readCrl, type VerifyCrlOptions, verifyCrl } from './crls.ts';
export { certificateToPem, readCertificates } from './describe.ts';
export {
  createSelfSigned,
  type IssueOptions,
  issueCertificate,
  type SelfSignedOptions,
} from './issue.ts';
export { createRequest, readRequest, requestToPem, verifyRequest } from './request.ts';
export { type CrlOptions, createCrl, type Revocation } from './revoke.ts';
export { createTrustStore, type TrustStore, type TrustStoreOptions } from './trust-store.ts';
export type {
  CertificateInfo,
  Evidence,
  Refusal,
  RequestInfo,
  RequestOptions,
  RevocationEvidence,
  TimestampEvidence,
  TrustFileError,
} from './types.ts';
export {
  type VerifiedCertificate,
  type VerifyCertificateOptions,
  verifyCertificate,
} from './verify.ts';
