/** What the issuer decides about a certificate: its period and its powers. */

import { checkCount, checkDate, checkFlag } from '../arguments/checks.ts';
import { invalidArgument } from '../errors.ts';
import type { Validity } from '../formats/certificate.ts';
import type { Constraints, KeyUsageName } from '../formats/extensions.ts';
import type { TermOptions } from './types.ts';

const DAY_MILLISECONDS = 86_400_000;
const DEFAULT_DAYS = { leaf: 365, ca: 3650 };
const MAX_PATH_LENGTH = 63;
/** The years that X.509 can write. */
const YEARS = { first: 1950, last: 9999 };

export const TERM_OPTIONS = ['ca', 'pathLength', 'days', 'notBefore'] as const;

export interface Terms extends Constraints {
  readonly keyUsages: KeyUsageName[];
  readonly validity: Validity;
}

export function readTerms(options: TermOptions): Terms {
  const ca = checkFlag(options.ca, 'ca');
  const { pathLength, days = DEFAULT_DAYS[ca ? 'ca' : 'leaf'], notBefore = new Date() } = options;
  if (pathLength !== undefined) {
    checkCount(pathLength, 'pathLength', 0);
    if (!ca || pathLength > MAX_PATH_LENGTH) {
      throw invalidArgument(`pathLength is only for a CA, and is at most ${MAX_PATH_LENGTH}.`);
    }
  }
  return {
    ca,
    pathLength,
    keyUsages: ca ? ['keyCertSign', 'cRLSign'] : ['digitalSignature'],
    validity: period(new Date(checkDate(notBefore, 'notBefore')), days),
  };
}

function period(notBefore: Date, days: number): Validity {
  checkCount(days, 'days', 1);
  const notAfter = new Date(notBefore.getTime() + days * DAY_MILLISECONDS);
  if (!(notBefore.getUTCFullYear() >= YEARS.first && notAfter.getUTCFullYear() <= YEARS.last)) {
    throw invalidArgument(`A certificate must lie in the years ${YEARS.first} to ${YEARS.last}.`);
  }
  return { notBefore, notAfter };
}
