/** What each certificate in a path must satisfy, beyond its signature (RFC 5280, section 6.1). */

import {
  id_ce_authorityKeyIdentifier,
  id_ce_basicConstraints,
  id_ce_extKeyUsage,
  id_ce_keyUsage,
  id_ce_nameConstraints,
  id_ce_subjectAltName,
  id_ce_subjectKeyIdentifier,
} from '@peculiar/asn1-x509';
import { PicnicError, type PicnicErrorCode } from '../errors.ts';
import type { Certificate } from './certificate.ts';

const UNDERSTOOD_EXTENSIONS = [
  id_ce_authorityKeyIdentifier,
  id_ce_basicConstraints,
  id_ce_extKeyUsage,
  id_ce_keyUsage,
  id_ce_subjectAltName,
  id_ce_subjectKeyIdentifier,
];

export function refusal(code: PicnicErrorCode, { info }: Certificate, fault: string): PicnicError {
  return new PicnicError(code, `The certificate of "${info.subject}" ${fault}.`);
}

/** `path` runs from the certificate in question to its root. */
export function checkPath(path: Certificate[], at: Date): void {
  let casBelow = 0;
  for (const [index, certificate] of path.entries()) {
    checkExtensions(certificate);
    if (index > 0) {
      checkIssuer(certificate, casBelow);
      // A CA that only changes its key does not count.
      casBelow += certificate.canonicalSubject === certificate.canonicalIssuer ? 0 : 1;
    }
    checkValidity(certificate, at);
  }
}

export function checkIssuer(issuer: Certificate, casBelow: number): void {
  const { ca, keyUsages, pathLength } = issuer.info;
  if (!ca) {
    throw refusal('ERR_NOT_A_CA', issuer, 'is not a CA, so it cannot issue certificates');
  }
  if (keyUsages && !keyUsages.includes('keyCertSign')) {
    throw refusal('ERR_KEY_USAGE', issuer, 'does not allow its key to sign certificates');
  }
  if (pathLength !== undefined && casBelow > pathLength) {
    throw refusal('ERR_PATH_TOO_LONG', issuer, `allows only ${pathLength} CAs below it`);
  }
}

export function checkValidity(certificate: Certificate, at: Date): void {
  const { notBefore, notAfter } = certificate.info;
  // The bounds are whole seconds, and both belong to the period.
  const second = 1000 * Math.floor(at.getTime() / 1000);
  if (second < notBefore.getTime()) {
    const fault = `is not valid before ${notBefore.toISOString()}`;
    throw refusal('ERR_CERTIFICATE_NOT_YET_VALID', certificate, fault);
  }
  if (second > notAfter.getTime()) {
    throw refusal('ERR_CERTIFICATE_EXPIRED', certificate, `expired at ${notAfter.toISOString()}`);
  }
}

/**
 * A bundle may hold a key's old certificates too. This is the first that `check` does not throw
 * for, or else the first of all.
 */
export function bestFit(
  certificates: Certificate[],
  check: (certificate: Certificate) => void,
): Certificate | undefined {
  const fit = certificates.find((certificate) => {
    try {
      check(certificate);
      return true;
    } catch {
      return false;
    }
  });
  return fit ?? certificates[0];
}

function checkExtensions(certificate: Certificate): void {
  for (const { extnID, critical } of certificate.fields.extensions ?? []) {
    // Passing over name constraints would widen a CA's powers, even where they are not critical.
    const mustBeUnderstood = critical || extnID === id_ce_nameConstraints;
    if (mustBeUnderstood && !UNDERSTOOD_EXTENSIONS.includes(extnID)) {
      const fault = `has the extension ${extnID}, which must be obeyed but is not supported`;
      throw refusal('ERR_CRITICAL_EXTENSION', certificate, fault);
    }
  }
}
