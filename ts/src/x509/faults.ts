/** Of several things that are wrong, the worst is reported. */

import { PicnicError, type PicnicErrorCode } from '../errors.ts';
import type { Certificate } from '../formats/certificate.ts';
import { formatName } from '../formats/names/format.ts';

/**
 * Who signed matters most, then what they signed, then whether they were allowed to. Time and a
 * missing list come last, because people wave them through. A forged or untrusted signature is
 * worse than all of these.
 */
const WORST_FIRST: readonly PicnicErrorCode[] = [
  'ERR_NOT_A_CA',
  'ERR_PATH_TOO_LONG',
  'ERR_WRONG_SIGNER',
  'ERR_DOCUMENT_CHANGED',
  'ERR_CERTIFICATE_REVOKED',
  'ERR_KEY_USAGE',
  'ERR_CRITICAL_EXTENSION',
  'ERR_BAD_TIMESTAMP',
  'ERR_CERTIFICATE_EXPIRED',
  'ERR_CERTIFICATE_NOT_YET_VALID',
  'ERR_REVOCATION_UNKNOWN',
];

export function refusal(
  code: PicnicErrorCode,
  { subject }: Certificate,
  fault: string,
): PicnicError {
  return new PicnicError(code, `The certificate of "${formatName(subject)}" ${fault}.`);
}

export function isWorse(code: PicnicErrorCode, other: PicnicErrorCode): boolean {
  return WORST_FIRST.indexOf(code) < WORST_FIRST.indexOf(other);
}

/** The first of the worst kind. */
export function worstOf([first, ...others]: PicnicError[]): PicnicError | undefined {
  return (
    first && others.reduce((worst, each) => (isWorse(each.code, worst.code) ? each : worst), first)
  );
}

export function throwWorst(faults: PicnicError[]): void {
  if (faults.length > 0) {
    throw worstOf(faults);
  }
}

/** Of a key's old and new certificates, or of several paths: the first that is least wrong. */
export function bestFit<Candidate>(
  candidates: Candidate[],
  faultsOf: (candidate: Candidate) => PicnicError[],
): Candidate | undefined {
  let best: { candidate: Candidate; fault: PicnicError } | undefined;
  for (const candidate of candidates) {
    const fault = worstOf(faultsOf(candidate));
    if (!fault) {
      return candidate;
    }
    if (!best || isWorse(best.fault.code, fault.code)) {
      best = { candidate, fault };
    }
  }
  return best?.candidate;
}
