/** What a verdict rests on, as callers are shown it. */

import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import { type CertificateInfo, describeCertificate } from './certificate-info.ts';
import { worstFirst } from './faults.ts';
import type { RevocationEvidence } from './path-revocation.ts';
import type { Grounds } from './path-validation.ts';

/** One time-stamp of a signer. Unless it is trusted, all that it says is only a claim. */
export interface TimestampEvidence {
  /** The signature existed at this time. */
  readonly time: Date;
  /** The subject of the authority's certificate, or empty if that is not at hand. */
  readonly authority: string;
  /** The OID of the authority's policy. */
  readonly policy: string;
  /** Whether it is genuine, and leads to an anchor of `timestampTrust`. */
  readonly isTrusted: boolean;
  /** Why it is not, if it was checked. */
  readonly fault?: PicnicError;
}

/** What a verdict on one signer or certificate rests on. */
export interface Evidence {
  /** The key that signed. It is there only if the signature is genuine, even if nobody trusts it. */
  readonly publicKey?: FreshBytes;
  /** From the signer to the trust anchor, if a path of genuine signatures leads there. */
  readonly path?: CertificateInfo[];
  /** What was found of revocation. */
  readonly revocation: RevocationEvidence;
  /** Those that can be read, the earliest first. */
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

/** Nothing in it is shared with the store, so the caller may change it. */
export function toEvidence(findings: Findings): Evidence {
  const { publicKey, path, revocation, timestamps = [], faults } = findings;
  return {
    revocation: { ...revocation },
    timestamps: timestamps.map((timestamp) => ({ ...timestamp })),
    faults: worstFirst(faults),
    ...(publicKey && { publicKey: copy(publicKey) }),
    ...(path && { path: path.certificates.map(describeCertificate) }),
  };
}

/** The worst fault once more, since an error that held itself could not be logged as JSON. */
export function toRefusal(evidence: Evidence, introduction = ''): Refusal {
  const { code, message, cause } = evidence.faults[0] as PicnicError;
  const refusal = new PicnicError(code, introduction + message, cause ? { cause } : {});
  // As with `cause`, it is not enumerable: its certificates would flood a log.
  return Object.defineProperty(refusal, 'evidence', { value: evidence }) as Refusal;
}
