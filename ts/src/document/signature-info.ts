/** What callers are told of a signature that is not verified. */

import type { Encoded } from '../formats/files/read-items.ts';
import { type DigestName, PREHASH_SIGNATURES } from '../formats/hashes.ts';
import { formatName } from '../formats/names/format.ts';
import { attempt, successes } from '../formats/refusals.ts';
import { type CertificateInfo, describeCertificate } from '../x509/certificate-info.ts';
import type { CrlInfo } from '../x509/crl-info.ts';
import { checkCertificateIsReadable, claimedCertificates } from './cms-signer.ts';
import {
  type DetachedSignature,
  type DocumentSigner,
  readableSigners,
  readDetachedSignature,
} from './detached-signature.ts';
import { tokensOf } from './timestamp-token.ts';

/** What one signer says of itself. */
export interface SignerClaims {
  /** The subject of the certificate that it names, if the signature carries that. */
  readonly claimedSubject?: string;
  /** When the signer says that it signed. Nothing checks this. */
  readonly claimedSigningTime?: Date;
  /**
   * The time in its earliest time-stamp token, if it has one. Only a verification with
   * `timestampTrust` checks it.
   */
  readonly claimedStampTime?: Date;
  /** The `description` that it signed with the document. */
  readonly claimedDescription?: string;
  /** If it is a hybrid, the fingerprint of its cosigner's key. */
  readonly claimedCosigner?: string;
  /** The algorithm with which it hashed the document. */
  readonly digestAlgorithm: DigestName;
  /** Whether verifying it needs `allowPrehash`. */
  readonly prehash: boolean;
}

/** What a signature says of itself. */
export interface SignatureInfo {
  /** The certificates that it carries. They prove nothing until it is verified. */
  readonly certificates: CertificateInfo[];
  /** How many more it carries that are damaged or of a form that we do not read, if any. */
  readonly unreadableCertificates?: number;
  /** Its signers, in no meaningful order. */
  readonly signers: SignerClaims[];
  /** How many more it has that are damaged or of a form that we do not read, if any. */
  readonly unreadableSigners?: number;
  /** The CRLs that it carries, if any. They may be forged. */
  readonly crls?: Pick<CrlInfo, 'issuer' | 'thisUpdate' | 'nextUpdate'>[];
  /** The length of the document, if that is attached. */
  readonly attachedBytes?: number;
}

/**
 * What a signature says, unchecked. Anyone can make one that says anything.
 *
 * @param signature A CMS signature, as DER, BER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not a signature.
 * @throws `ERR_SIGNATURE_POLICY` unless it has 1 to 16 signers, or if every signer has a signed
 *   attribute that is missing or wrong.
 * @throws `ERR_UNSUPPORTED_ALGORITHM` for an unknown algorithm.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { readSignature, signDocument } from 'picnic-pq/document';
 *
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey: keygen().secretKey });
 * readSignature(signature).signers[0].digestAlgorithm; // => 'SHAKE256'
 * ```
 */
export function readSignature(signature: Encoded): SignatureInfo {
  const detached = readDetachedSignature(signature);
  const signers = readableSigners(detached).map((signer) => describeSigner(signer, detached));
  const { readable, unreadable } = detached.embedded.certificates();
  const unreadableSigners = detached.signers.length - signers.length;
  const crls = detached.embedded.crls().map(({ issuer, thisUpdate, nextUpdate }) => ({
    issuer: formatName(issuer),
    thisUpdate,
    nextUpdate,
  }));
  return {
    certificates: readable.map(describeCertificate),
    ...(unreadable.length > 0 && { unreadableCertificates: unreadable.length }),
    signers,
    ...(unreadableSigners > 0 && { unreadableSigners }),
    ...(crls.length > 0 && { crls }),
    ...(detached.content && { attachedBytes: detached.content.length }),
  };
}

function describeSigner(signer: DocumentSigner, detached: DetachedSignature): SignerClaims {
  const { info, claims, digestAlgorithm } = signer;
  // A lone signer's damaged certificate is an error. Of several, it must not hide the others.
  if (detached.signers.length === 1) {
    checkCertificateIsReadable(signer);
  }
  const [certificate] = claimedCertificates(signer);
  const tokens = successes([attempt(() => tokensOf(info))].flat());
  const [earliest] = tokens.sort((a, b) => a.time.getTime() - b.time.getTime());
  return {
    ...(certificate && { claimedSubject: formatName(certificate.subject) }),
    ...(claims.signingTime && { claimedSigningTime: claims.signingTime }),
    ...(earliest && { claimedStampTime: earliest.time }),
    ...(claims.description && { claimedDescription: claims.description }),
    ...(claims.pairing && { claimedCosigner: claims.pairing.cosigner }),
    digestAlgorithm,
    prehash: PREHASH_SIGNATURES.has(info.signatureAlgorithm.oid),
  };
}
