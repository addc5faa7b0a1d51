/** What the issuer decides about a certificate: its period and its powers. */

import { OctetString } from '@peculiar/asn1-schema';
import {
  BasicConstraints,
  Extension,
  id_ce_basicConstraints,
  id_ce_keyUsage,
  KeyUsage,
  KeyUsageFlags,
  Validity,
} from '@peculiar/asn1-x509';
import { checkCount, checkDate, checkFlag } from '../arguments/checks.ts';
import { invalidArgument } from '../errors.ts';
import { toDer } from '../formats/der.ts';
import type { TermOptions } from './types.ts';

const DAY_MILLISECONDS = 86_400_000;
const DEFAULT_DAYS = { leaf: 365, ca: 3650 };
const MAX_PATH_LENGTH = 63;
/** The years that X.509 can write. */
const YEARS = { first: 1950, last: 9999 };

export const TERM_OPTIONS = ['ca', 'pathLength', 'days', 'notBefore'] as const;

export interface Terms {
  readonly ca: boolean;
  readonly validity: Validity;
  readonly extensions: Extension[];
}

export function readTerms(options: TermOptions): Terms {
  const ca = checkFlag(options.ca, 'ca');
  const { pathLength, days = DEFAULT_DAYS[ca ? 'ca' : 'leaf'], notBefore = new Date() } = options;

  const constraints = new BasicConstraints({ cA: ca });
  if (pathLength !== undefined) {
    checkCount(pathLength, 'pathLength', 0);
    if (!ca || pathLength > MAX_PATH_LENGTH) {
      throw invalidArgument(`pathLength is only for a CA, and is at most ${MAX_PATH_LENGTH}.`);
    }
    constraints.pathLenConstraint = pathLength;
  }
  const { keyCertSign, cRLSign, digitalSignature } = KeyUsageFlags;
  const usage = new KeyUsage(ca ? keyCertSign | cRLSign : digitalSignature);
  return {
    ca,
    validity: period(checkDate(notBefore, 'notBefore'), days),
    extensions: [
      extension(id_ce_basicConstraints, constraints, { critical: true }),
      extension(id_ce_keyUsage, usage, { critical: true }),
    ],
  };
}

export function extension(extnID: string, value: object, { critical = false } = {}): Extension {
  return new Extension({ extnID, critical, extnValue: new OctetString(toDer(value)) });
}

function period(notBefore: Date, days: number): Validity {
  checkCount(days, 'days', 1);
  const notAfter = new Date(notBefore.getTime() + days * DAY_MILLISECONDS);
  if (!(notBefore.getUTCFullYear() >= YEARS.first && notAfter.getUTCFullYear() <= YEARS.last)) {
    throw invalidArgument(`A certificate must lie in the years ${YEARS.first} to ${YEARS.last}.`);
  }
  return new Validity({ notBefore, notAfter });
}
