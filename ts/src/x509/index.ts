/**
 * A small certificate authority (CA), with CSRs and CRLs, and the verification of certificates.
 *
 * @module picnic-pq/x509
 */

export type { Signer } from '../formats/keys/signing-key.ts';
export type { RevocationReason } from '../formats/x509/crl.ts';
export { type AuthorityOptions, openAuthority } from './authority/authority.ts';
export { readLedger } from './authority/ledger-entries.ts';
export type {
  Authority,
  LedgerEntry,
  LedgerInfo,
  LedgerStore,
  MergeResult,
  RevokedEntry,
} from './authority/types.ts';
export type { CertificateInfo, RequestInfo } from './certificate-info.ts';
export { certificateToPem, readCertificates } from './certificate-info.ts';
export type { GrantOptions, RenewalOptions } from './certificate-terms.ts';
export {
  createSelfSigned,
  type IssueOptions,
  issueCertificate,
  type SelfSignedOptions,
} from './create-certificate.ts';
export { type CrlOptions, createCrl, type Revocation } from './create-crl.ts';
export { type CrlInfo, crlToPem, readCrl, type VerifyCrlOptions, verifyCrl } from './crl-info.ts';
export type { RequestOptions } from './csr.ts';
export { createRequest, readRequest, requestToPem, verifyRequest } from './csr.ts';
export type { Evidence, Refusal, TimestampEvidence } from './evidence.ts';
export type { RevocationEvidence } from './path-revocation.ts';
export type { TrustFileError } from './trust-files.ts';
export { createTrustStore, type TrustStore, type TrustStoreOptions } from './trust-store.ts';
export {
  type VerifiedCertificate,
  type VerifyCertificateOptions,
  verifyCertificate,
} from './verify-certificate.ts';
