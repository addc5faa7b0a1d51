/** What each certificate in a path must satisfy, beyond its signature (RFC 5280, section 6.1). */

import type { PicnicError } from '../errors.ts';
import type { Certificate } from '../formats/certificate.ts';
import { canonicalName } from '../formats/names/matching.ts';
import { refusal } from './faults.ts';

/** `path` runs from the certificate in question to its root. */
export function pathFaults(path: Certificate[], at: Date): PicnicError[] {
  const faults: PicnicError[] = [];
  let casBelow = 0;
  for (const [index, certificate] of path.entries()) {
    faults.push(...extensionFaults(certificate), ...validityFaults(certificate, at));
    if (index > 0) {
      const isRoot = index === path.length - 1;
      faults.push(...issuerFaults(certificate, { casBelow, isRoot }));
      // Section 6.1.4 (l): a CA that only changes its key does not count.
      casBelow += isRoot || isSelfIssued(certificate) ? 0 : 1;
    }
  }
  return faults;
}

/** Section 6.1.4 (k). Before version 3 a root could not say so, and is a CA by being trusted. */
export function isAuthority(certificate: Certificate, isRoot: boolean): boolean {
  return (
    certificate.extensions.ca || (isRoot && certificate.version < 3 && isSelfIssued(certificate))
  );
}

/** Section 6.1.4, (k) to (n). */
export function issuerFaults(
  issuer: Certificate,
  { casBelow, isRoot }: { casBelow: number; isRoot: boolean },
): PicnicError[] {
  const { keyUsages, pathLength } = issuer.extensions;
  if (!isAuthority(issuer, isRoot)) {
    return [notAnAuthority(issuer)];
  }
  if (pathLength !== undefined && casBelow > pathLength) {
    return [refusal('ERR_PATH_TOO_LONG', issuer, `allows only ${pathLength} CAs below it`)];
  }
  if (keyUsages && !keyUsages.includes('keyCertSign')) {
    return [refusal('ERR_KEY_USAGE', issuer, 'does not allow its key to sign certificates')];
  }
  return [];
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
  const fault = `has the extension ${id}, which must be obeyed but is not supported`;
  return id ? [refusal('ERR_CRITICAL_EXTENSION', certificate, fault)] : [];
}

function isSelfIssued({ subject, issuer }: Certificate): boolean {
  return canonicalName(subject) === canonicalName(issuer);
}
