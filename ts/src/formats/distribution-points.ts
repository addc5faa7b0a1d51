/** Which CRLs cover which certificates (RFC 5280, sections 4.2.1.13 and 5.2.5). */

import { toHex } from '../arguments/bytes.ts';
import type { Reader, Value } from './der/reader.ts';
import { constructed, primitive, SEQUENCE } from './der/tags.ts';
import { readBits, readBoolean } from './der/values.ts';
import { canonicalGeneralName, readGeneralNames } from './names/general.ts';
import { type Name, readNamePart } from './names/name.ts';

/** The bits of ReasonFlags that are in use, from keyCompromise to aACompromise. */
export const ALL_REASONS = 0x7f80;

const POINT_NAME = constructed(0);
const FULL_NAME = constructed(0);
const NAME_RELATIVE_TO_ISSUER = constructed(1);
const CRL_ISSUER = constructed(2);

export interface DistributionPoint {
  /** In canonical form. Undefined if it has no name. */
  readonly names: string[] | undefined;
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
      const names = readPointName(fields, issuer);
      const reasons = readReasons(fields, primitive(1));
      return fields.optional(CRL_ISSUER) ? [] : [{ names, reasons }];
    }),
  );
}

export function readIssuingDistributionPoint(value: Value, issuer: Name): IssuingDistributionPoint {
  return value.fields(SEQUENCE, (fields) => ({
    identity: toHex(value.contents),
    names: readPointName(fields, issuer),
    onlyContainsUserCerts: readFlag(fields, primitive(1)),
    onlyContainsCaCerts: readFlag(fields, primitive(2)),
    reasons: readReasons(fields, primitive(3)),
    isIndirect: readFlag(fields, primitive(4)),
    onlyContainsAttributeCerts: readFlag(fields, primitive(5)),
  }));
}

function readPointName(fields: Reader, issuer: Name): string[] | undefined {
  const choice = fields.optional(POINT_NAME)?.unwrap();
  if (choice?.tag === NAME_RELATIVE_TO_ISSUER) {
    const name = { ...issuer, parts: [...issuer.parts, readNamePart(choice, choice.tag)] };
    return [canonicalGeneralName({ form: 'directoryName', name })];
  }
  return choice && readGeneralNames(choice, FULL_NAME).map(canonicalGeneralName);
}

function readReasons(fields: Reader, tag: number): number {
  const flags = fields.optional(tag);
  if (!flags) {
    return ALL_REASONS;
  }
  const [first = 0, second = 0] = readBits(flags, tag);
  return ((first << 8) | second) & ALL_REASONS;
}

function readFlag(fields: Reader, tag: number): boolean {
  const flag = fields.optional(tag);
  return !!flag && readBoolean(flag, tag);
}
