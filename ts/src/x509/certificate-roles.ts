/** What a certificate says of its own key, role and issuer. No signature is checked here. */

import { equalBytes } from '../formats/bytes.ts';
import { isSameName } from '../formats/names/matching.ts';
import type { Certificate } from '../formats/x509/certificate.ts';

export function isForKey({ key }: Certificate, publicKey: Uint8Array): boolean {
  return key.publicKey !== undefined && equalBytes(key.publicKey, publicKey);
}

/**
 * RFC 5280, section 6.1. A root is self-issued, and so is a certificate with which a CA changes its
 * key.
 */
export function isSelfIssued({ subject, issuer }: Certificate): boolean {
  return isSameName(subject, issuer);
}

/**
 * Section 6.1.4 (k). A root of version 1 or 2 has no extensions, so it counts as a CA if it is a
 * trust anchor.
 */
export function isAuthority(certificate: Certificate, isAnchor: boolean): boolean {
  const isOldRoot = isAnchor && certificate.version < 3 && isSelfIssued(certificate);
  return certificate.extensions.ca || isOldRoot;
}

/** Key identifiers that differ make a link unlikely, but do not rule it out (RFC 4158, 3.5.12). */
export function namesAnotherKey(certificate: Certificate, issuer: Certificate): boolean {
  const wanted = certificate.extensions.issuerKeyIdentifier;
  const actual = issuer.extensions.keyIdentifier;
  return !!wanted && !!actual && !equalBytes(wanted, actual);
}

export function seemsIssuedBy(certificate: Certificate, issuer: Certificate): boolean {
  return isSameName(certificate.issuer, issuer.subject) && !namesAnotherKey(certificate, issuer);
}
