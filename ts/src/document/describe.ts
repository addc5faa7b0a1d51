/** What callers are told of a signature that is not verified. */

import { attempt, successes } from '../formats/failures.ts';
import { PREHASH_SIGNATURES, type Prehash } from '../formats/hashes.ts';
import type { Encoded } from '../formats/items.ts';
import { formatName } from '../formats/names/format.ts';
import { describeCertificate } from '../x509/describe.ts';
import type { CertificateInfo } from '../x509/types.ts';
import { type DocumentSigner, type Envelope, readableSigners, readEnvelope } from './envelope.ts';
import { claimedCertificates } from './judges.ts';
import { ownCertificates } from './signatory.ts';
import { stampsOf } from './stamps.ts';

/** What one signer says of itself. */
export interface SignerClaims {
  /** The subject of the certificate that it names, if the signature carries that. */
  readonly claimedSubject?: string;
  /** The signer chose this, and nothing checks it. */
  readonly claimedSigningTime?: Date;
  /** The time in its time-stamp, if it has one. Only `timestampTrust` checks it. */
  readonly claimedStampTime?: Date;
  /** The hash of the document. */
  readonly digestAlgorithm: Prehash;
  /** Whether verifying it needs `allowPrehash`. */
  readonly prehash: boolean;
}

/** What a signature says of itself. */
export interface SignatureInfo {
  /** Those that it carries. They prove nothing until it is verified. */
  readonly certificates: CertificateInfo[];
  /** How many more it carries that are damaged or of a form that we do not read, if any. */
  readonly unreadableCertificates?: number;
  /** Its signers, in no meaningful order. */
  readonly signers: SignerClaims[];
  /** How many more it has that are damaged or of a form that we do not read, if any. */
  readonly unreadableSigners?: number;
  /** That of the first signer, who chose it. Nothing checks it. */
  readonly claimedSigningTime: Date | undefined;
  /** The first signer's hash of the document. */
  readonly digestAlgorithm: Prehash;
  /** Whether verifying the first signer needs `allowPrehash`. */
  readonly prehash: boolean;
}

/**
 * What a signature says, unchecked. Anyone can make one that says anything.
 *
 * @param signature A detached CMS signature, as DER, BER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not a signature.
 * @throws `ERR_SIGNATURE_POLICY` unless it has no content, and 1 to 16 signers of which one has
 *   sound attributes.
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
  const signers = readableSigners(envelope).map((signer) => describeSigner(signer, envelope));
  const { claimedSigningTime, digestAlgorithm, prehash } = signers[0] as SignerClaims;
  const { certificates, unreadable } = envelope.carried();
  const unreadableSigners = envelope.signers.length - signers.length;
  return {
    certificates: certificates.map(describeCertificate),
    ...(unreadable.length > 0 && { unreadableCertificates: unreadable.length }),
    signers,
    ...(unreadableSigners > 0 && { unreadableSigners }),
    claimedSigningTime,
    digestAlgorithm,
    prehash,
  };
}

function describeSigner(signer: DocumentSigner, envelope: Envelope): SignerClaims {
  const { info, claims, digestAlgorithm } = signer;
  // A lone signer's damaged certificate is an error. Of several, it must not hide the others.
  const [certificate] =
    envelope.signers.length === 1
      ? ownCertificates(signer, envelope.carried())
      : claimedCertificates(signer, envelope);
  const [stamp] = successes(successes([attempt(() => stampsOf(info))]).flat());
  return {
    ...(certificate && { claimedSubject: formatName(certificate.subject) }),
    ...(claims.signingTime && { claimedSigningTime: claims.signingTime }),
    ...(stamp && { claimedStampTime: stamp.time }),
    digestAlgorithm,
    prehash: PREHASH_SIGNATURES.has(info.signatureAlgorithm.oid),
  };
}
