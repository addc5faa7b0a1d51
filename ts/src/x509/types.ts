/** What callers pass and see. */

import type { FreshBytes } from '../arguments/bytes.ts';
import type { KeyUsageName } from '../formats/extensions.ts';
import type { Encoded } from '../formats/items.ts';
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
}

/** A name, and the key that claims it. */
export interface RequestOptions extends SigningKeyOptions {
  /** Such as `CN=Alice,O=Example`. */
  subject: string;
}

export interface TermOptions {
  /** Whether the key signs certificates. Otherwise it signs documents. */
  ca?: boolean | undefined;
  /** For a CA: how many more CAs may follow it in a chain. The default is any number. */
  pathLength?: number | undefined;
  /** The default is 365, or 3650 for a CA. */
  days?: number | undefined;
  /** The default is now. */
  notBefore?: Date | undefined;
  /** The subject's host names (`dns`), addresses (`ip`) and e-mail addresses (`email`). */
  altNames?: NewAltNames | undefined;
  /** All that the key may be used for, as names or OIDs. The default is no limit. */
  extendedKeyUsages?: readonly ExtendedKeyUsage[] | undefined;
}

export interface TrustOptions {
  /** Root certificates. Each vouches for all that it has issued. */
  trust: readonly Encoded[];
  /** Revocation lists. If given, each certificate below the root needs its issuer's current one. */
  crls?: readonly Encoded[] | undefined;
  /** Accepts links signed with RSA, ECDSA or Ed25519, which a quantum computer could forge. */
  allowClassical?: boolean | undefined;
  /** When the certificates must be valid. The default is now. */
  at?: Date | undefined;
  /** Accepts signatures over a digest. Only for keys that never make plain signatures. */
  allowPrehash?: boolean | undefined;
}
