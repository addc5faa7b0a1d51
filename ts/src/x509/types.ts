/** What callers pass and see. */

import type { FreshBytes } from '../arguments/bytes.ts';
import type { PicnicError } from '../errors.ts';
import type { RevocationReason } from '../formats/crl.ts';
import type { KeyUsageName } from '../formats/extensions.ts';
import type { PermittedNames } from '../formats/name-constraints.ts';
import type { AltNames, NewAltNames } from '../formats/names/alternative.ts';
import type { SigningKeyOptions } from '../formats/signer.ts';
import type { ExtendedKeyUsage } from './purposes.ts';

export interface SubjectInfo {
  /** As in RFC 4514, with control characters escaped. */
  readonly subject: string;
  /** The name of a parameter set, `RSA`, `EC`, `Ed25519`, or else an OID. */
  readonly keyAlgorithm: string;
  /** Undefined unless the key is Picnic's. */
  readonly publicKey: FreshBytes | undefined;
  /** The key as a DER SubjectPublicKeyInfo. */
  readonly publicKeyInfo: FreshBytes;
}

/** What a certificate request says. */
export interface RequestInfo extends SubjectInfo {
  /** The whole request. */
  readonly der: FreshBytes;
}

/** What a certificate says. */
export interface CertificateInfo extends SubjectInfo {
  /** The whole certificate. */
  readonly der: FreshBytes;
  /** The name of whoever signed it, written as `subject` is. */
  readonly issuer: string;
  /** In hex. */
  readonly serialNumber: string;
  /** The start of its period. */
  readonly notBefore: Date;
  /** The end of its period. */
  readonly notAfter: Date;
  /** Whether it is that of a certificate authority. */
  readonly ca: boolean;
  /** How many CAs may follow this one in a chain. Undefined means any number. */
  readonly pathLength: number | undefined;
  /** Undefined means that the certificate sets no limit. */
  readonly keyUsages: KeyUsageName[] | undefined;
  /** OIDs. Undefined means that the certificate sets no limit. */
  readonly extendedKeyUsages: string[] | undefined;
  /** Its host names and addresses. Undefined if it has no alternative names that can be read. */
  readonly altNames: AltNames | undefined;
  /** The URLs at which its issuer publishes CRLs, if it names any. */
  readonly crlUrls: string[] | undefined;
  /** If it has name constraints: the DNS and e-mail domains among those that it permits. */
  readonly permittedNames: Pick<AltNames, 'dns' | 'email'> | undefined;
}

/** A name, and the key that claims it. */
export interface RequestOptions extends SigningKeyOptions {
  /** Such as `CN=Alice,O=Example`. */
  subject: string;
}

/** The terms that a renewal may change. Each replaces its like, and the rest stay as they were. */
export interface RenewalOptions {
  /** For a CA: how many more CAs may follow it in a chain. The default is any number. */
  pathLength?: number | undefined;
  /** How long it is valid. The default is 365, or 3650 for a CA. */
  days?: number | undefined;
  /** The same in hours, in place of `days`. */
  hours?: number | undefined;
  /** The default is five minutes ago, for clocks that are behind. The length counts from now. */
  notBefore?: Date | undefined;
  /** The subject's host names (`dns`), addresses (`ip`), e-mail addresses (`email`) and `uri`s. */
  altNames?: NewAltNames | undefined;
  /**
   * All that the key may be used for, as names or OIDs. By default a CA, or a leaf with a host name
   * or an address, has no limit. Any other leaf is for documents.
   */
  extendedKeyUsages?: readonly ExtendedKeyUsage[] | undefined;
  /** The URL at which its issuer publishes CRLs. */
  crlUrl?: string | undefined;
  /** For a CA: the only `dns` and `email` domains that it may certify. Other forms of name stay free. */
  permittedNames?: PermittedNames | undefined;
}

export interface TermOptions extends RenewalOptions {
  /** Whether the key signs certificates. Otherwise it signs documents. */
  ca?: boolean | undefined;
}

/** What a CA grants to a request. */
export interface GrantOptions extends TermOptions {
  /** The name to certify, in place of the one that the request claims. */
  subject?: string | undefined;
  /** Accepts a request that was signed over a digest. */
  allowPrehash?: boolean | undefined;
}

/** What was found of revocation. */
export interface RevocationEvidence {
  /**
   * - `good`: a genuine, current CRL was consulted for every certificate below the trust anchor, and
   *   there is at least one. A pinned certificate or a bare key is never `good`.
   * - `revoked`: a revocation refuses the signer.
   * - `unknown`: CRLs were required or in hand, but they do not cover the whole path.
   * - `not checked`: no CRL was required or consulted.
   */
  readonly status: 'good' | 'revoked' | 'unknown' | 'not checked';
  /** If it is `good`: when the oldest of those CRLs was made. */
  readonly asOf?: Date;
  /**
   * When a certificate was revoked. That refuses no signer who has an earlier time-stamp, or whose
   * key is trusted by itself, unless the reason casts doubt on the key.
   */
  readonly revokedAt?: Date;
  /** Why it was revoked, if the CRL says. */
  readonly reason?: RevocationReason;
  /** If it is `unknown`: why. It is also among the `faults` only if the CRL was required. */
  readonly fault?: PicnicError;
}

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

/** The error for a file of certificates or CRLs that cannot be used. */
export interface TrustFileError extends PicnicError {
  /** The option that the file was given in, such as `crls`. */
  readonly option: string;
  /** Its place there. */
  readonly index: number;
  /** The same error, with a message that does not say which file. */
  readonly cause: PicnicError;
}
