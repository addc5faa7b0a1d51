/** What the issuer decides about a certificate: its period and its powers. */

import { checkCount, checkDate, checkFlag, checkList } from '../arguments/checks.ts';
import { invalidArgument } from '../errors.ts';
import { type NewAltNames, writeAltNames } from '../formats/names/alternative.ts';
import type { PrehashOptions } from '../formats/signature.ts';
import type { Certificate, ToBeSigned, Validity } from '../formats/x509/certificate.ts';
import { writeDistributionPoint } from '../formats/x509/distribution-points.ts';
import type { Powers } from '../formats/x509/extensions.ts';
import { type PermittedNames, writeNameConstraints } from '../formats/x509/name-constraints.ts';
import { allowsPurpose, type ExtendedKeyUsage, PURPOSES, toPurpose } from './extended-key-usage.ts';

export const DAY_MILLISECONDS = 86_400_000;
const HOUR_MILLISECONDS = 3_600_000;
/** The clock of a verifier, or of a TSA, may be behind ours. */
const BACKDATING_MILLISECONDS = 300_000;
const DEFAULT_DAYS = { leaf: 365, ca: 3650 };
const MAX_PATH_LENGTH = 63;
const MAX_PURPOSES = 64;
/** The years that X.509 can write. */
const YEARS = { first: 1950, last: 9999 };
/** `openssl cms` asks for the second. */
const DOCUMENT_PURPOSES = [PURPOSES.documentSigning, PURPOSES.emailProtection];

export const RENEWAL_OPTIONS = [
  'pathLength',
  'days',
  'hours',
  'notBefore',
  'altNames',
  'extendedKeyUsages',
  'crlUrl',
  'permittedNames',
] as const;

export const TERM_OPTIONS = ['ca', ...RENEWAL_OPTIONS] as const;

/**
 * The terms of a certificate that a renewal may change. In a renewal, a term that is left out keeps
 * the old certificate's value, except for `notBefore`.
 */
export interface RenewalOptions {
  /** For a CA: how many more CAs may follow it in a chain, from 0 to 63. The default is any number. */
  pathLength?: number | undefined;
  /** For how many whole days it is valid. The default is 365, or 3650 for a CA. */
  days?: number | undefined;
  /** For how many whole hours it is valid. Give this or `days`, and not both. */
  hours?: number | undefined;
  /**
   * When it becomes valid, in the years 1950 to 9999. The default is five minutes ago, to allow for
   * clocks that are behind. `days` and `hours` then still count from now.
   */
  notBefore?: Date | undefined;
  /**
   * The subject's host names (`dns`), addresses (`ip`), e-mail addresses (`email`) and URIs
   * (`uri`), up to 256 in all. A host name may start with `*.`. By default there are none.
   */
  altNames?: NewAltNames | undefined;
  /**
   * All that the key may be used for: 1 to 64 names or OIDs. Those of a CA also limit every
   * certificate below it. By default a CA, or a certificate with a `dns` or `ip` name, has no limit.
   * Any other gets `documentSigning` and `emailProtection`, as far as its issuer allows them.
   */
  extendedKeyUsages?: readonly ExtendedKeyUsage[] | undefined;
  /** The http, https or ldap URL at which its issuer publishes CRLs. By default there is none. */
  crlUrl?: string | undefined;
  /**
   * For a CA: the only `dns` and `email` domains that it may certify, as name constraints. Other
   * forms of name stay free. By default it may certify any name.
   */
  permittedNames?: PermittedNames | undefined;
}

export interface TermOptions extends RenewalOptions {
  /**
   * Makes a CA's certificate, whose key signs certificates and CRLs, and no documents. The default
   * is `false`.
   */
  ca?: boolean | undefined;
}

/** The terms on which a CA issues a certificate for a CSR. */
export interface GrantOptions extends TermOptions, PrehashOptions {
  /** The name to certify, in place of the one that the CSR claims. */
  subject?: string | undefined;
}

export interface Terms {
  readonly ca: boolean;
  readonly validity: Validity;
  /** When the issuer must be valid: at the start of the period, before any backdating. */
  readonly start: Date;
  readonly powers: Powers;
  /** Whether its usages are left to `purposesFor`. */
  readonly isForDocuments: boolean;
  /** The certificate that it renews, whose extensions it keeps where `powers` has none. */
  readonly renewed?: ToBeSigned;
}

export function readTerms(options: TermOptions): Terms {
  const ca = checkFlag(options.ca, 'ca');
  const powers = readPowers(options, ca);
  const length = lengthOf(options) ?? DEFAULT_DAYS[ca ? 'ca' : 'leaf'] * DAY_MILLISECONDS;
  const { start, notBefore } = startOf(options);
  const hasHosts = !!(options.altNames?.dns?.length || options.altNames?.ip?.length);
  return {
    ca,
    start,
    validity: { notBefore, notAfter: endOf(start, length) },
    powers: {
      ...powers,
      constraints: powers.constraints ?? { ca, pathLength: undefined },
      keyUsages: ca ? ['keyCertSign', 'cRLSign'] : ['digitalSignature'],
    },
    isForDocuments: !ca && !hasHosts && !powers.extendedKeyUsages,
  };
}

/**
 * A term that is given replaces the old one. All else stays as it was, even the length of the
 * period.
 */
export function readRenewalTerms(options: RenewalOptions, renewed: ToBeSigned): Terms {
  const { ca } = renewed.extensions;
  const powers = readPowers(options, ca);
  const length = lengthOf(options);
  const { start, notBefore } = startOf(options);
  const formerLength = renewed.validity.notAfter.getTime() - renewed.validity.notBefore.getTime();
  // That length includes its backdating, which must not be added again at each renewal.
  const notAfter = length === undefined ? endOf(notBefore, formerLength) : endOf(start, length);
  if (notAfter <= start) {
    throw invalidArgument('The certificate lasted five minutes or less. Give days or hours.');
  }
  return { ca, start, validity: { notBefore, notAfter }, powers, isForDocuments: false, renewed };
}

/** Without a limit, a leaf would serve TLS for a host in its CN. Its CA may allow only other work. */
export function purposesFor(issuer: Certificate | undefined): readonly string[] {
  const allowed = DOCUMENT_PURPOSES.filter((each) => !issuer || allowsPurpose(issuer, [each]));
  return allowed.length > 0 ? allowed : (issuer?.extensions.extendedKeyUsages ?? []);
}

/** Only those that the caller has named. */
function readPowers(options: RenewalOptions, ca: boolean): Powers {
  const { pathLength, altNames, extendedKeyUsages, crlUrl, permittedNames } = options;
  if (pathLength !== undefined) {
    checkCount(pathLength, 'pathLength', 0);
    if (!ca || pathLength > MAX_PATH_LENGTH) {
      throw invalidArgument(`pathLength is only for a CA, and is at most ${MAX_PATH_LENGTH}.`);
    }
  }
  if (permittedNames !== undefined && !ca) {
    throw invalidArgument('permittedNames is only for a CA.');
  }
  return {
    ...(pathLength !== undefined && { constraints: { ca, pathLength } }),
    ...(extendedKeyUsages !== undefined && { extendedKeyUsages: toPurposes(extendedKeyUsages) }),
    ...(altNames !== undefined && { altNames: writeAltNames(altNames) }),
    ...(crlUrl !== undefined && { distributionPoints: writeDistributionPoint(crlUrl) }),
    ...(permittedNames !== undefined && { nameConstraints: writeNameConstraints(permittedNames) }),
  };
}

function toPurposes(usages: readonly ExtendedKeyUsage[]): string[] {
  const list = checkList(usages, 'extendedKeyUsages', 'names or OIDs');
  if (list.length === 0 || list.length > MAX_PURPOSES) {
    throw invalidArgument(`extendedKeyUsages must hold 1 to ${MAX_PURPOSES} usages.`);
  }
  return [...new Set(list.map(toPurpose))];
}

function startOf({ notBefore }: RenewalOptions): { start: Date; notBefore: Date } {
  if (notBefore !== undefined) {
    const start = toTime(notBefore, 'notBefore');
    return { start, notBefore: start };
  }
  const start = new Date();
  return { start, notBefore: new Date(start.getTime() - BACKDATING_MILLISECONDS) };
}

/** In milliseconds. Undefined if neither is given. */
export function lengthOf({ days, hours }: Pick<TermOptions, 'days' | 'hours'>): number | undefined {
  if (days !== undefined && hours !== undefined) {
    throw invalidArgument('Give days or hours, and not both.');
  }
  if (hours !== undefined) {
    checkCount(hours, 'hours', 1);
    return hours * HOUR_MILLISECONDS;
  }
  if (days !== undefined) {
    checkCount(days, 'days', 1);
    return days * DAY_MILLISECONDS;
  }
  return undefined;
}

export function endOf(start: Date, milliseconds: number): Date {
  return checkYear(new Date(start.getTime() + milliseconds), 'The end of the period');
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
