/** What a verdict rests on, as callers are shown it. */

import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import { type CertificateInfo, describeCertificate } from './certificate-info.ts';
import { worstFirst } from './faults.ts';
import { anchorClaimedIn } from './path-building.ts';
import { NOT_CHECKED, type RevocationEvidence } from './path-revocation.ts';
import type { Grounds } from './path-validation.ts';

/** One time-stamp token of a signer. Unless it is trusted, all that it says is only a claim. */
export interface TimestampEvidence {
  /** The signature existed at this time. */
  readonly time: Date;
  /** The subject of the TSA's certificate, or empty if the token does not carry it. */
  readonly authority: string;
  /** The OID of the TSA's policy. */
  readonly policy: string;
  /** Whether it is genuine, and leads to a trust anchor in `timestampTrust`. */
  readonly isTrusted: boolean;
  /** Why it is not trusted. Absent if it is, or if there is no `timestampTrust` to check it against. */
  readonly fault?: PicnicError;
}

/** What a verdict on one signer or certificate rests on. */
export interface Evidence {
  /**
   * The key that signed. It is present whenever the signature is genuine, so it does not show that
   * the key is trusted.
   */
  readonly publicKey?: FreshBytes;
  /**
   * The certificates from the signer to the trust anchor, if genuine signatures link them. It is
   * absent for a key that is trusted without a certificate.
   */
  readonly path?: CertificateInfo[];
  /**
   * The subject of a trust anchor that the chain names as its issuer, although another key signed
   * it. The chain may be an impostor's.
   */
  readonly claimedAnchor?: string;
  /** Whether revocation was checked, and with what result. */
  readonly revocation: RevocationEvidence;
  /** The signer's time-stamp tokens that can be read, the earliest first. */
  readonly timestamps: TimestampEvidence[];
  /** All that was found wrong, the worst first. It is empty for a valid signer. */
  readonly faults: PicnicError[];
}

/** The error for a signer or a certificate that is not valid. Its code is that of the worst fault. */
export interface Refusal extends PicnicError {
  /** What the verdict rests on. */
  readonly evidence: Evidence;
  /** With `require`: the index of the requirement that is not met. */
  readonly requirement?: number;
}

export interface Findings extends Grounds {
  /** The key that made the signature, if that is genuine. */
  readonly publicKey?: Uint8Array | undefined;
  readonly timestamps?: readonly TimestampEvidence[];
}

export function refusedFor(fault: PicnicError): Findings {
  return { ...NOT_CHECKED, faults: [fault] };
}

/** Nothing in it is shared with the store, so the caller may change it. */
export function toEvidence(findings: Findings): Evidence {
  const { publicKey, path, revocation, timestamps = [], faults } = findings;
  const claimedAnchor = faults.map(anchorClaimedIn).find((subject) => subject !== undefined);
  return {
    revocation: { ...revocation },
    timestamps: timestamps.map((timestamp) => ({ ...timestamp })),
    faults: worstFirst(faults),
    ...(publicKey && { publicKey: copy(publicKey) }),
    ...(claimedAnchor !== undefined && { claimedAnchor }),
    ...(path && { path: path.certificates.map(describeCertificate) }),
  };
}

/**
 * A copy of the worst fault. The fault itself is in the evidence, and a cycle cannot be logged as
 * JSON.
 */
export function toRefusal(evidence: Evidence, introduction = ''): Refusal {
  const { code, message, cause } = evidence.faults[0] as PicnicError;
  const refusal = new PicnicError(code, introduction + message, cause ? { cause } : {});
  // As with `cause`, it is not enumerable: its certificates would flood a log.
  return Object.defineProperty(refusal, 'evidence', { value: evidence }) as Refusal;
}
