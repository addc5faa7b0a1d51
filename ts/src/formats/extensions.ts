/** The extensions of a certificate (RFC 5280, section 4.2). */

import { once } from '../runtime/once.ts';
import type { Value } from './der/reader.ts';
import { BOOLEAN, SEQUENCE } from './der/tags.ts';
import { readBoolean, readCount, readFlags, readOctets, readOid } from './der/values.ts';
import { anyOid, bits, count, flag, octets, type Pieces, sequence } from './der/writer.ts';
import {
  AUTHORITY_KEY_IDENTIFIER,
  ExtensionList,
  writeExtension,
  writeIssuerKeyIdentifier,
} from './extension-list.ts';
import { attempt, isRefusal, successes } from './failures.ts';
import { type AltNames, readAltNames } from './names/alternative.ts';

const IDS = {
  subjectKeyIdentifier: '2.5.29.14',
  keyUsage: '2.5.29.15',
  subjectAltName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  authorityKeyIdentifier: AUTHORITY_KEY_IDENTIFIER,
  extendedKeyUsage: '2.5.29.37',
};
/** Passing over these would widen a CA's powers, even where they are not critical. */
const NAME_CONSTRAINTS = '2.5.29.30';

export const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';

/** In the order of their bits (section 4.2.1.3). */
const KEY_USAGES = [
  'digitalSignature',
  'nonRepudiation',
  'keyEncipherment',
  'dataEncipherment',
  'keyAgreement',
  'keyCertSign',
  'cRLSign',
  'encipherOnly',
  'decipherOnly',
] as const;

export type KeyUsageName = (typeof KEY_USAGES)[number];

export interface Constraints {
  readonly ca: boolean;
  readonly pathLength: number | undefined;
}

/** What the extensions say. A field is undefined where its extension is absent. */
export interface Extensions extends Constraints {
  readonly keyUsages: KeyUsageName[] | undefined;
  readonly extendedKeyUsages: string[] | undefined;
  readonly areExtendedKeyUsagesCritical: boolean;
  /** Also undefined if they are malformed, as no verdict depends on them. */
  altNames(): AltNames | undefined;
  readonly keyIdentifier: Uint8Array | undefined;
  readonly issuerKeyIdentifier: Uint8Array | undefined;
  /** The OID of an extension that must be obeyed, and that we do not know. */
  readonly unsupportedExtension: string | undefined;
}

export function readExtensions(list: Value | undefined): Extensions {
  const extensions = new ExtensionList(list);
  const altNames = once(() => attempt(() => extensions.decoded(IDS.subjectAltName, readAltNames)));
  // A critical extension must be one that we can read.
  if (extensions.isCritical(IDS.subjectAltName) && isRefusal(altNames())) {
    throw altNames();
  }
  const constraints = extensions.decoded(IDS.basicConstraints, readConstraints);
  return {
    ca: constraints?.ca ?? false,
    pathLength: constraints?.pathLength,
    keyUsages: extensions.decoded(IDS.keyUsage, (value) => readFlags(value, KEY_USAGES)),
    extendedKeyUsages: extensions.decoded(IDS.extendedKeyUsage, readPurposes),
    areExtendedKeyUsagesCritical: extensions.isCritical(IDS.extendedKeyUsage),
    altNames: () => successes([altNames()])[0],
    keyIdentifier: extensions.decoded(IDS.subjectKeyIdentifier, readOctets),
    issuerKeyIdentifier: extensions.issuerKeyIdentifier(),
    unsupportedExtension: extensions.firstUnsupported(Object.values(IDS), [NAME_CONSTRAINTS]),
  };
}

/** Section 4.2.1.9. Many issuers spell out that a leaf is no CA, so that default is let through. */
function readConstraints(value: Value): Constraints {
  return value.fields(SEQUENCE, (fields) => {
    const ca = fields.optional(BOOLEAN);
    const pathLength = fields.optional();
    return { ca: ca ? readBoolean(ca) : false, pathLength: pathLength && readCount(pathLength) };
  });
}

/** Section 4.2.1.12. */
function readPurposes(value: Value): string[] {
  return value.someItems(SEQUENCE).map((purpose) => readOid(purpose));
}

export interface NewExtensions extends Constraints {
  readonly keyUsages: readonly KeyUsageName[];
  readonly extendedKeyUsages: readonly string[] | undefined;
  /** As GeneralNames. */
  readonly altNames: Pieces | undefined;
  readonly keyIdentifier: Uint8Array;
  readonly issuerKeyIdentifier: Uint8Array;
}

export function writeExtensions(extensions: NewExtensions): Pieces {
  const { ca, pathLength, keyUsages, extendedKeyUsages, altNames } = extensions;
  const constraints = sequence(
    ca ? flag(true) : undefined,
    pathLength === undefined ? undefined : count(pathLength),
  );
  return sequence(
    writeExtension(IDS.basicConstraints, constraints, { isCritical: true }),
    writeExtension(IDS.keyUsage, writeKeyUsages(keyUsages), { isCritical: true }),
    writeExtension(IDS.subjectKeyIdentifier, octets(extensions.keyIdentifier)),
    writeIssuerKeyIdentifier(extensions.issuerKeyIdentifier),
    extendedKeyUsages && writePurposes(extendedKeyUsages),
    altNames && writeExtension(IDS.subjectAltName, altNames),
  );
}

/** RFC 3161, section 2.3: a time-stamping authority's is critical. */
function writePurposes(purposes: readonly string[]): Pieces {
  const isCritical = purposes.join() === TIME_STAMPING;
  return writeExtension(IDS.extendedKeyUsage, sequence(...purposes.map(anyOid)), { isCritical });
}

/** For usages in the first byte, as all are that a signing key has. DER drops trailing zeros. */
function writeKeyUsages(usages: readonly KeyUsageName[]): Pieces {
  const positions = usages.map((usage) => KEY_USAGES.indexOf(usage));
  const byte = positions.reduce((sum, position) => sum | (0x80 >> position), 0);
  return bits(Uint8Array.of(byte), 7 - Math.max(...positions));
}
