/** What the issuer decides about a certificate: its period and its powers. */

import { checkCount, checkDate, checkFlag, checkList } from '../arguments/checks.ts';
import { invalidArgument } from '../errors.ts';
import type { Validity } from '../formats/certificate.ts';
import type { NewExtensions } from '../formats/extensions.ts';
import { writeAltNames } from '../formats/names/alternative.ts';
import { type ExtendedKeyUsage, toPurpose } from './purposes.ts';
import type { TermOptions } from './types.ts';

const DAY_MILLISECONDS = 86_400_000;
const DEFAULT_DAYS = { leaf: 365, ca: 3650 };
const MAX_PATH_LENGTH = 63;
const MAX_PURPOSES = 64;
/** The years that X.509 can write. */
const YEARS = { first: 1950, last: 9999 };

export const TERM_OPTIONS = [
  'ca',
  'pathLength',
  'days',
  'notBefore',
  'altNames',
  'extendedKeyUsages',
] as const;

export interface Terms extends Omit<NewExtensions, 'keyIdentifier' | 'issuerKeyIdentifier'> {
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
  const { altNames = {}, extendedKeyUsages } = options;
  return {
    ca,
    pathLength,
    keyUsages: ca ? ['keyCertSign', 'cRLSign'] : ['digitalSignature'],
    extendedKeyUsages: extendedKeyUsages === undefined ? undefined : toPurposes(extendedKeyUsages),
    altNames: writeAltNames(altNames),
    validity: period(toTime(notBefore, 'notBefore'), days),
  };
}

function toPurposes(usages: readonly ExtendedKeyUsage[]): string[] {
  const list = checkList(usages, 'extendedKeyUsages', 'names or OIDs');
  if (list.length === 0 || list.length > MAX_PURPOSES) {
    throw invalidArgument(
      `extendedKeyUsages must hold 1 to ${MAX_PURPOSES} usages. Leave it out to set no limit.`,
    );
  }
  return [...new Set(list.map(toPurpose))];
}

export function period(notBefore: Date, days: number): Validity {
  checkCount(days, 'days', 1);
  const notAfter = new Date(notBefore.getTime() + days * DAY_MILLISECONDS);
  return { notBefore, notAfter: checkYear(notAfter, 'The end of the period') };
}

export function toTime(date: Date, name: string): Date {
  return checkYear(new Date(checkDate(date, name)), name);
}

function checkYear(date: Date, name: string): Date {
  if (!(date.getUTCFullYear() >= YEARS.first && date.getUTCFullYear() <= YEARS.last)) {
    throw invalidArgument(`${name} must lie in the years ${YEARS.first} to ${YEARS.last}.`);
  }
  return date;
}
