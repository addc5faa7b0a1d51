/** Why a certificate is revoked (RFC 5280, section 5.3.1), and what follows from that. */

import { invalidArgument } from '../errors.ts';
import { REASONS, type RevocationReason } from '../formats/x509/crl.ts';

/** No reason means the same as `unspecified`. */
export interface Revoked {
  readonly date: Date;
  readonly reason: RevocationReason | undefined;
}

/** The reasons that a whole CRL may give: `removeFromCRL` is only for delta CRLs. */
export const REVOCATION_REASONS = /* @__PURE__ */ REASONS.filter(
  (reason) => reason && reason !== 'removeFromCRL',
) as RevocationReason[];

export function checkReason(reason: RevocationReason | undefined): RevocationReason | undefined {
  if (reason !== undefined && !REVOCATION_REASONS.includes(reason)) {
    throw invalidArgument(`reason must be one of: ${REVOCATION_REASONS.join(', ')}.`);
  }
  return reason === 'unspecified' ? undefined : reason;
}

export function isCompromise(reason: RevocationReason | undefined): boolean {
  return reason?.endsWith('Compromise') ?? false;
}

/** Whoever stole a key can sign at any time before its owner knows, and have that time-stamped. */
export function voidsEarlierSignatures(reason: RevocationReason = 'unspecified'): boolean {
  return reason === 'unspecified' || isCompromise(reason);
}

/** From 0 for a hold to 3 for a compromise. */
export function gravityOf(reason: RevocationReason | undefined): number {
  const signs = [
    reason !== 'certificateHold',
    voidsEarlierSignatures(reason),
    isCompromise(reason),
  ];
  return signs.filter(Boolean).length;
}

/** The earlier date and the graver reason, so that no signature becomes good again. */
export function stricter(first: Revoked, second: Revoked): Revoked {
  return {
    date: new Date(Math.min(first.date.getTime(), second.date.getTime())),
    reason: gravityOf(second.reason) > gravityOf(first.reason) ? second.reason : first.reason,
  };
}

/** To repeat a revocation without its reason says nothing new, unless it was only a hold. */
export function revokedAgain(earlier: Revoked, later: Revoked): Revoked {
  const isSilent = !later.reason && earlier.reason !== 'certificateHold';
  return stricter(earlier, isSilent ? { ...later, reason: earlier.reason } : later);
}

/** Reads on from "The certificate". */
export function wasRevoked({ date, reason }: Revoked): string {
  return `was revoked at ${date.toISOString()} (${reason ?? 'no reason given'})`;
}
