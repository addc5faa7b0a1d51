/** `picnic-pq/document`: detached CMS signatures on documents of any size. */

import '../formats/no-globals.ts';
import { PREHASH_SIGNATURES } from '../formats/algorithms.ts';
import type { Prehash } from '../formats/hashes.ts';
import type { Encoded } from '../formats/pem.ts';
import type { CertificateInfo } from '../x509/types.ts';
import { readEnvelope } from './envelope.ts';

export type { Signer } from '../formats/signer.ts';
export type { Progress } from './digest.ts';
export { type SignDocumentOptions, signDocument } from './sign.ts';
export type { DocumentSource } from './source.ts';
export { type VerifiedDocument, type VerifyDocumentOptions, verifyDocument } from './verify.ts';

export interface SignatureInfo {
  readonly certificates: CertificateInfo[];
  readonly claimedSigningTime: Date | undefined;
  readonly digestAlgorithm: Prehash;
  /** Whether verifying it needs `allowPrehash`. */
  readonly prehash: boolean;
}

/** What a signature says, unchecked. Anyone can make one that says anything. */
export function readSignature(signature: Encoded): SignatureInfo {
  const { certificates, signingTime, digestAlgorithm, signed } = readEnvelope(signature);
  return {
    certificates: certificates.map(({ info }) => info),
    claimedSigningTime: signingTime,
    digestAlgorithm,
    prehash: PREHASH_SIGNATURES.has(signed.algorithm.algorithm),
  };
}
