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

/** What a signature says of itself. */
export interface SignatureInfo {
  /** Those that it carries. They prove nothing until it is verified. */
  readonly certificates: CertificateInfo[];
  /** How many more it carries that are damaged or of a form that we do not read, if any. */
  readonly unreadableCertificates?: number;
  /** The signer chose this, and nothing checks it. */
  readonly claimedSigningTime: Date | undefined;
  /** The hash of the document. */
  readonly digestAlgorithm: Prehash;
  /** Whether verifying it needs `allowPrehash`. */
  readonly prehash: boolean;
}

/**
 * What a signature says, unchecked. Anyone can make one that says anything.
 *
 * @param signature A detached CMS signature, as DER, BER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not a signature.
 * @throws `ERR_SIGNATURE_POLICY` unless it has one signer, no content and sound signed attributes.
 * @throws `ERR_UNSUPPORTED_ALGORITHM` for an unknown algorithm.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { readSignature, signDocument } from 'picnic-pq/document';
 *
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey: keygen().secretKey });
 * readSignature(signature).digestAlgorithm; // => 'SHAKE256'
 * ```
 */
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
