/** What the certificates of a path must satisfy, beyond their signatures (RFC 5280, section 6.1). */

import type { PicnicError } from '../errors.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { policyFaults } from './certificate-policies.ts';
import { isAuthority, isSelfIssued } from './certificate-roles.ts';
import { refusal } from './faults.ts';
import { nameConstraintFaults } from './name-constraints.ts';
import type { Path } from './path.ts';

/** The trust anchor is held to them too, which the RFC leaves open. */
export function pathFaults(path: Path, at: Date): PicnicError[] {
  const faults: PicnicError[] = [];
  let casBelow = 0;
  for (const [index, certificate] of path.certificates.entries()) {
    faults.push(...extensionFaults(certificate), ...validityFaults(certificate, at));
    if (index > 0) {
      faults.push(
        ...issuerFaults(certificate, { casBelow, isAnchor: certificate === path.anchor }),
      );
      // Section 6.1.4 (l): a CA that only changes its key does not count.
      casBelow += isSelfIssued(certificate) ? 0 : 1;
    }
  }
  return [...faults, ...nameConstraintFaults(path), ...policyFaults(path)];
}

/** Section 6.1.4, (k) to (n). */
export function issuerFaults(
  issuer: Certificate,
  { casBelow, isAnchor }: { casBelow: number; isAnchor: boolean },
): PicnicError[] {
  const { keyUsages, pathLength } = issuer.extensions;
  if (!isAuthority(issuer, isAnchor)) {
    return [notAnAuthority(issuer)];
  }
  const faults: PicnicError[] = [];
  if (pathLength !== undefined && casBelow > pathLength) {
    faults.push(refusal('ERR_PATH_TOO_LONG', issuer, `allows only ${pathLength} CAs below it`));
  }
  if (keyUsages && !keyUsages.includes('keyCertSign')) {
    faults.push(refusal('ERR_KEY_USAGE', issuer, 'does not allow its key to sign certificates'));
  }
  return faults;
}

/**
 * Section 6.3.3 (f). The issuer may have expired, since time-stamped signatures still need its CRLs
 * then.
 */
export function crlIssuerFaults(issuer: Certificate): PicnicError[] {
  if (!isAuthority(issuer, true)) {
    return [notAnAuthority(issuer)];
  }
  const maySign = issuer.extensions.keyUsages?.includes('cRLSign') ?? true;
  return maySign ? [] : [refusal('ERR_KEY_USAGE', issuer, 'does not allow its key to sign CRLs')];
}

export function notAnAuthority(issuer: Certificate): PicnicError {
  return refusal('ERR_NOT_A_CA', issuer, 'is not a CA, so it cannot issue certificates');
}

/** Section 4.1.2.5: the bounds are whole seconds, and both belong to the period. */
export function validityFaults(certificate: Certificate, at: Date): PicnicError[] {
  const { notBefore, notAfter } = certificate.validity;
  const second = wholeSecond(at);
  if (second < notBefore.getTime()) {
    const fault = `is not valid before ${notBefore.toISOString()}`;
    return [refusal('ERR_CERTIFICATE_NOT_YET_VALID', certificate, fault)];
  }
  if (second > notAfter.getTime()) {
    return [
      refusal('ERR_CERTIFICATE_EXPIRED', certificate, `expired at ${notAfter.toISOString()}`),
    ];
  }
  return [];
}

/** In milliseconds. */
export function wholeSecond(time: Date): number {
  return 1000 * Math.floor(time.getTime() / 1000);
}

/** Section 6.1.4 (o). */
function extensionFaults(certificate: Certificate): PicnicError[] {
  const id = certificate.extensions.unsupportedExtension;
  const fault = `has the extension ${id}, which must be obeyed but is malformed or not supported`;
  return id ? [refusal('ERR_CRITICAL_EXTENSION', certificate, fault)] : [];
}
