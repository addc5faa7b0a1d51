/** Of several things that are wrong, the worst is reported. */

import { PicnicError, type PicnicErrorCode } from '../errors.ts';
import { formatName } from '../formats/names/format.ts';
import type { Certificate } from '../formats/x509/certificate.ts';

/**
 * Who signed matters most, then what they signed, then whether they were allowed to. Time and a
 * missing CRL come last, because people wave them through. A forged or untrusted signature is
 * worse than all of these.
 */
const WORST_FIRST: readonly PicnicErrorCode[] = [
  'ERR_NOT_A_CA',
  'ERR_PATH_TOO_LONG',
  'ERR_NAME_CONSTRAINT',
  'ERR_WRONG_SIGNER',
  'ERR_DOCUMENT_CHANGED',
  'ERR_CERTIFICATE_REVOKED',
  'ERR_KEY_USAGE',
  'ERR_CERTIFICATE_POLICY',
  'ERR_CRITICAL_EXTENSION',
  'ERR_BAD_TIMESTAMP',
  'ERR_CERTIFICATE_EXPIRED',
  'ERR_CERTIFICATE_NOT_YET_VALID',
  'ERR_REVOCATION_UNKNOWN',
];

export function refusal(
  code: PicnicErrorCode,
  { subject }: Pick<Certificate, 'subject'>,
  fault: string,
): PicnicError {
  return new PicnicError(code, `The certificate of "${formatName(subject)}" ${fault}.`);
}

export function isWorse(code: PicnicErrorCode, other: PicnicErrorCode): boolean {
  return WORST_FIRST.indexOf(code) < WORST_FIRST.indexOf(other);
}

export function worstFirst(faults: readonly PicnicError[]): PicnicError[] {
  return [...faults].sort((a, b) => WORST_FIRST.indexOf(a.code) - WORST_FIRST.indexOf(b.code));
}

export function throwWorst(faults: readonly PicnicError[]): void {
  if (faults.length > 0) {
    throw worstFirst(faults)[0];
  }
}

/** For sorting, with the least wrong first. */
export function byWorstFault(a: readonly PicnicError[], b: readonly PicnicError[]): number {
  const mildnessOf = (faults: readonly PicnicError[]) =>
    Math.min(WORST_FIRST.length, ...faults.map(({ code }) => WORST_FIRST.indexOf(code)));
  return mildnessOf(b) - mildnessOf(a);
}

/** Of a key's old and new certificates: the first that is least wrong. */
export function bestFit<Candidate>(
  candidates: Candidate[],
  faultsOf: (candidate: Candidate) => PicnicError[],
): Candidate | undefined {
  return candidates
    .map((candidate) => ({ candidate, faults: faultsOf(candidate) }))
    .sort((a, b) => byWorstFault(a.faults, b.faults))[0]?.candidate;
}
