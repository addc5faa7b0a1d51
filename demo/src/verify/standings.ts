/** Of all that was found about one signer, what counts. */

import type { PicnicErrorCode } from 'picnic-pq';
import type { SignerClaims } from 'picnic-pq/document';
import type { Accepted, Answers, Outcome, Refused } from './check.ts';

/** Only `invalid` speaks against a signature. `unknown` is by nobody that was asked about. */
export type Standing = 'valid' | 'invalid' | 'unchecked' | 'unknown';

export interface Signer {
  /** The one that counts. */
  readonly outcome: Outcome;
  /** One for each of its signatures. */
  readonly claims: SignerClaims[];
  /** Why a root's lists could not tell whether it is revoked. */
  readonly listFault?: string | undefined;
}

/** Any other code means that a check could not be made. */
const STANDINGS: Partial<Record<PicnicErrorCode, Standing>> = {
  ERR_DOCUMENT_CHANGED: 'invalid',
  ERR_BAD_SIGNATURE: 'invalid',
  ERR_CERTIFICATE_REVOKED: 'invalid',
  ERR_CERTIFICATE_EXPIRED: 'invalid',
  ERR_CERTIFICATE_NOT_YET_VALID: 'invalid',
  ERR_NOT_A_CA: 'invalid',
  ERR_KEY_USAGE: 'invalid',
  ERR_WRONG_SIGNER: 'unknown',
  ERR_UNTRUSTED_CERTIFICATE: 'unknown',
  ERR_NO_CERTIFICATE: 'unknown',
};

/**
 * A revocation comes first: it is news even of a key that the user trusts by itself. A signer that
 * lacks only a list is good in all else, whatever another copy of its root says.
 */
const PRECEDENCE = [
  'revoked',
  'listed',
  'certified',
  'valid',
  'unlisted',
  'invalid',
  'unchecked',
  'unknown',
] as const;

export function isAccepted(outcome: Outcome): outcome is Outcome & Accepted {
  return 'signed' in outcome;
}

export function standingOf({ code }: Refused): Standing {
  return (code && STANDINGS[code]) ?? 'unchecked';
}

export function signersIn({ claims, outcomes }: Answers): Signer[] {
  const all = outcomes.flat();
  const readable = placesByKey(claims.length, all).map((places): Signer => {
    const own = byPrecedence(all.filter((outcome) => places.includes(outcome.places[0])));
    return {
      outcome: own[0],
      claims: places.map((place) => claims[place]),
      listFault: own.find(lacksList)?.reason,
    };
  });
  const unreadable = outcomes[0].filter(({ places }) => places.length === 0);
  return [...readable, ...unreadable.map((outcome) => ({ outcome, claims: [] }))];
}

/** Signatures that any answer shows to be by one key are one signer, so neither hides the other. */
function placesByKey(length: number, outcomes: Outcome[]): number[][] {
  const everyPlace = Array.from({ length }, (_, place) => place);
  let owners = everyPlace;
  for (const { places } of outcomes) {
    const same = places.map((place) => owners[place]);
    owners = owners.map((owner) => (same.includes(owner) ? Math.min(...same) : owner));
  }
  return [...new Set(owners)].map((owner) => everyPlace.filter((place) => owners[place] === owner));
}

function lacksList(outcome: Outcome): outcome is Outcome & Refused {
  return !isAccepted(outcome) && outcome.code === 'ERR_REVOCATION_UNKNOWN';
}

function byPrecedence(outcomes: Outcome[]): Outcome[] {
  const rank = (outcome: Outcome) => PRECEDENCE.indexOf(precedenceOf(outcome));
  return [...outcomes].sort((a, b) => rank(a) - rank(b));
}

function precedenceOf(outcome: Outcome): (typeof PRECEDENCE)[number] {
  if (isAccepted(outcome)) {
    const certified = outcome.hadLists ? 'listed' : 'certified';
    return outcome.anchor.kind === 'root' ? certified : 'valid';
  }
  if (outcome.code === 'ERR_CERTIFICATE_REVOKED') {
    return 'revoked';
  }
  return outcome.code === 'ERR_REVOCATION_UNKNOWN' ? 'unlisted' : standingOf(outcome);
}
