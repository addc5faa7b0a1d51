/** Which CRLs cover which certificates (RFC 5280, sections 4.2.1.13 and 5.2.5). */

import { toHex } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';
import type { Reader, Value } from '../der/reader.ts';
import { constructed, primitive, SEQUENCE } from '../der/tags.ts';
import { readBits, takeFlag } from '../der/values.ts';
import { type Pieces, sequence, tagged } from '../der/writer.ts';
import { absoluteUri, textsOf } from '../names/alternative.ts';
import {
  canonicalGeneralName,
  type GeneralName,
  readGeneralNames,
  TAGS,
} from '../names/general.ts';
import { type Name, readNamePart } from '../names/name.ts';

/** The bits of ReasonFlags that are in use, from keyCompromise to aACompromise. */
export const ALL_REASONS = 0x7f80;

const POINT_NAME = constructed(0);
const FULL_NAME = constructed(0);
const NAME_RELATIVE_TO_ISSUER = constructed(1);
const CRL_ISSUER = constructed(2);

export interface DistributionPoint {
  /** In canonical form. Undefined if it has no name. */
  readonly names: string[] | undefined;
  /** Those of its names that are URIs, made safe to print. */
  readonly urls: string[];
  /** The reasons for revocation that are published there, as bits of `ALL_REASONS`. */
  readonly reasons: number;
}

/** The scope of a CRL that does not cover all of its issuer's certificates. */
export interface IssuingDistributionPoint extends DistributionPoint {
  /** Equal for two CRLs of the same scope. */
  readonly identity: string;
  readonly onlyContainsUserCerts: boolean;
  readonly onlyContainsCaCerts: boolean;
  readonly onlyContainsAttributeCerts: boolean;
  readonly isIndirect: boolean;
}

/** A certificate's. Those that name another issuer are for indirect CRLs, and are left out. */
export function readDistributionPoints(value: Value, issuer: Name): DistributionPoint[] {
  return value.someItems(SEQUENCE).flatMap((point) =>
    point.fields(SEQUENCE, (fields) => {
      const name = readPointName(fields, issuer);
      const reasons = readReasons(fields, primitive(1));
      return fields.optional(CRL_ISSUER) ? [] : [{ ...name, reasons }];
    }),
  );
}

export function readIssuingDistributionPoint(value: Value, issuer: Name): IssuingDistributionPoint {
  return value.fields(SEQUENCE, (fields) => ({
    identity: toHex(value.contents),
    ...readPointName(fields, issuer),
    onlyContainsUserCerts: takeFlag(fields, primitive(1)),
    onlyContainsCaCerts: takeFlag(fields, primitive(2)),
    reasons: readReasons(fields, primitive(3)),
    isIndirect: takeFlag(fields, primitive(4)),
    onlyContainsAttributeCerts: takeFlag(fields, primitive(5)),
  }));
}

/** For a certificate whose issuer publishes all its CRLs at one address. */
export function writeDistributionPoint(url: string): Pieces {
  const bytes =
    typeof url === 'string' && /^(https?|ldap):\/\//i.test(url) ? absoluteUri(url) : undefined;
  if (!bytes || new URL(url).username || new URL(url).password) {
    throw invalidArgument('crlUrl must be an http, https or ldap URL in ASCII, without a login.');
  }
  return sequence(sequence(tagged(POINT_NAME, tagged(FULL_NAME, tagged(TAGS.uri, bytes)))));
}

function readPointName(fields: Reader, issuer: Name): Omit<DistributionPoint, 'reasons'> {
  const choice = fields.optional(POINT_NAME)?.unwrap();
  const names = choice && fullNamesOf(choice, issuer);
  return { names: names?.map(canonicalGeneralName), urls: textsOf(names ?? [], 'uri') };
}

function fullNamesOf(choice: Value, issuer: Name): GeneralName[] {
  if (choice.tag !== NAME_RELATIVE_TO_ISSUER) {
    return readGeneralNames(choice, FULL_NAME);
  }
  const parts = [...issuer.parts, readNamePart(choice, choice.tag)];
  return [{ form: 'directoryName', name: { ...issuer, parts } }];
}

function readReasons(fields: Reader, tag: number): number {
  const flags = fields.optional(tag);
  if (!flags) {
    return ALL_REASONS;
  }
  const [first = 0, second = 0] = readBits(flags, tag);
  return ((first << 8) | second) & ALL_REASONS;
}
