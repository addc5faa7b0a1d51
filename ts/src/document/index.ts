/** `picnic-pq/document`: detached CMS signatures on documents of any size. */

import { PREHASH_SIGNATURES, type Prehash } from '../formats/hashes.ts';
import type { Encoded } from '../formats/items.ts';
import { describeCertificate } from '../x509/describe.ts';
import type { CertificateInfo } from '../x509/types.ts';
import { readEnvelope } from './envelope.ts';
import { readCarried } from './signers.ts';

export type { Signer } from '../formats/signer.ts';
export type { Progress } from './digest.ts';
export { type SignDocumentOptions, signDocument } from './sign.ts';
export type { DocumentSource } from './source.ts';
export { type VerifiedDocument, type VerifyDocumentOptions, verifyDocument } from './verify.ts';

export interface SignatureInfo {
  readonly certificates: CertificateInfo[];
  /** How many more it carries that are damaged or of a form that we do not read, if any. */
  readonly unreadableCertificates?: number;
  readonly claimedSigningTime: Date | undefined;
  readonly digestAlgorithm: Prehash;
  /** Whether verifying it needs `allowPrehash`. */
  readonly prehash: boolean;
}

/** What a signature says, unchecked. Anyone can make one that says anything. */
export function readSignature(signature: Encoded): SignatureInfo {
  const envelope = readEnvelope(signature);
  const { claims, digestAlgorithm, signed } = envelope;
  const { certificates, unreadable } = readCarried(envelope);
  return {
    certificates: certificates.map(describeCertificate),
    ...(unreadable.length > 0 && { unreadableCertificates: unreadable.length }),
    claimedSigningTime: claims.signingTime,
    digestAlgorithm,
    prehash: PREHASH_SIGNATURES.has(signed.algorithm.oid),
  };
}
