/**
 * A small certificate authority, and the checking of chains.
 *
 * @module picnic-pq/x509
 */

export type { RevocationReason } from '../formats/crl.ts';
export type { Signer } from '../formats/signer.ts';
export { type AuthorityOptions, openAuthority } from './authority/authority.ts';
export { readLedger } from './authority/entries.ts';
export type {
  Authority,
  LedgerEntry,
  LedgerInfo,
  LedgerStore,
  MergeResult,
  RevokedEntry,
} from './authority/types.ts';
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
  GrantOptions,
  Refusal,
  RenewalOptions,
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
