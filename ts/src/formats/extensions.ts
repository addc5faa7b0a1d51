/** The extensions of a certificate (RFC 5280, section 4.2). */

import { readValue, type Value } from './der/reader.ts';
import { BOOLEAN, constructed, primitive, SEQUENCE } from './der/tags.ts';
import { readBits, readBoolean, readCount, readOctets, readOid } from './der/values.ts';
import { bits, count, flag, octets, oid, type Pieces, sequence, tagged } from './der/writer.ts';
import { readGeneralNames } from './names/general.ts';

const IDS = {
  subjectKeyIdentifier: '2.5.29.14',
  keyUsage: '2.5.29.15',
  subjectAltName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  authorityKeyIdentifier: '2.5.29.35',
  extendedKeyUsage: '2.5.29.37',
};
const NAME_CONSTRAINTS = '2.5.29.30';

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
  readonly keyIdentifier: Uint8Array | undefined;
  readonly issuerKeyIdentifier: Uint8Array | undefined;
  /** The OID of an extension that must be obeyed, and that we do not know. */
  readonly unsupportedExtension: string | undefined;
}

interface Extension {
  readonly isCritical: boolean;
  /** Most extensions are never looked into. */
  read(): Value;
}

export function readExtensions(list: Value | undefined): Extensions {
  const extensions = list ? listExtensions(list) : new Map<string, Extension>();
  const decoded = <Result>(id: string, decode: (value: Value) => Result): Result | undefined => {
    const extension = extensions.get(id);
    return extension && decode(extension.read());
  };
  // Nothing of ours depends on these names, but a critical extension must be one that we can read.
  if (extensions.get(IDS.subjectAltName)?.isCritical) {
    decoded(IDS.subjectAltName, readGeneralNames);
  }
  const constraints = decoded(IDS.basicConstraints, readConstraints);
  return {
    ca: constraints?.ca ?? false,
    pathLength: constraints?.pathLength,
    keyUsages: decoded(IDS.keyUsage, readKeyUsages),
    extendedKeyUsages: decoded(IDS.extendedKeyUsage, readPurposes),
    keyIdentifier: decoded(IDS.subjectKeyIdentifier, readOctets),
    issuerKeyIdentifier: decoded(IDS.authorityKeyIdentifier, readIssuerKeyIdentifier),
    unsupportedExtension: firstUnsupported(extensions),
  };
}

function listExtensions(list: Value): Map<string, Extension> {
  const extensions = new Map<string, Extension>();
  for (const item of list.someItems(SEQUENCE)) {
    item.fields(SEQUENCE, (fields) => {
      const id = readOid(fields.take());
      const critical = fields.optional(BOOLEAN);
      const contents = readOctets(fields.take());
      if (critical && !readBoolean(critical)) {
        throw item.damaged('it spells out a default, which DER leaves out');
      }
      if (extensions.has(id)) {
        throw item.damaged(`it has the extension ${id} twice`);
      }
      extensions.set(id, { isCritical: !!critical, read: () => readValue(contents, item.source) });
    });
  }
  return extensions;
}

function firstUnsupported(extensions: Map<string, Extension>): string | undefined {
  for (const [id, { isCritical }] of extensions) {
    // Passing over name constraints would widen a CA's powers, even where they are not critical.
    if ((isCritical || id === NAME_CONSTRAINTS) && !Object.values(IDS).includes(id)) {
      return id;
    }
  }
  return undefined;
}

/** Section 4.2.1.9. Many issuers spell out that a leaf is no CA, so that default is let through. */
function readConstraints(value: Value): Constraints {
  return value.fields(SEQUENCE, (fields) => {
    const ca = fields.optional(BOOLEAN);
    const pathLength = fields.optional();
    return { ca: ca ? readBoolean(ca) : false, pathLength: pathLength && readCount(pathLength) };
  });
}

function readKeyUsages(value: Value): KeyUsageName[] {
  const bytes = readBits(value);
  return KEY_USAGES.filter((_, bit) => (bytes[bit >> 3] ?? 0) & (0x80 >> (bit % 8)));
}

/** Section 4.2.1.12. */
function readPurposes(value: Value): string[] {
  return value.someItems(SEQUENCE).map((purpose) => readOid(purpose));
}

/** Section 4.2.1.1. It only guides the search, so the issuer's name and serial are not needed. */
function readIssuerKeyIdentifier(value: Value): Uint8Array | undefined {
  return value.fields(SEQUENCE, (fields) => {
    const identifier = fields.optional(primitive(0));
    fields.optional(constructed(1));
    fields.optional(primitive(2));
    return identifier?.contents;
  });
}

export interface NewExtensions extends Constraints {
  readonly keyUsages: readonly KeyUsageName[];
  readonly keyIdentifier: Uint8Array;
  readonly issuerKeyIdentifier: Uint8Array;
}

export function writeExtensions(extensions: NewExtensions): Pieces {
  const { ca, pathLength, keyUsages, keyIdentifier, issuerKeyIdentifier } = extensions;
  const constraints = sequence(
    ca ? flag(true) : undefined,
    pathLength === undefined ? undefined : count(pathLength),
  );
  return sequence(
    sequence(oid(IDS.basicConstraints), flag(true), octets(constraints)),
    sequence(oid(IDS.keyUsage), flag(true), octets(writeKeyUsages(keyUsages))),
    sequence(oid(IDS.subjectKeyIdentifier), octets(octets(keyIdentifier))),
    sequence(
      oid(IDS.authorityKeyIdentifier),
      octets(sequence(tagged(primitive(0), issuerKeyIdentifier))),
    ),
  );
}

/** For usages in the first byte, as all are that a signing key has. DER drops trailing zeros. */
function writeKeyUsages(usages: readonly KeyUsageName[]): Pieces {
  const positions = usages.map((usage) => KEY_USAGES.indexOf(usage));
  const byte = positions.reduce((sum, position) => sum | (0x80 >> position), 0);
  return bits(Uint8Array.of(byte), 7 - Math.max(...positions));
}
