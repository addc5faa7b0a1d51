/** A certificate (RFC 5280, section 4.1), as slices of its bytes. Nothing here trusts one. */

import { checkList } from '../../arguments/checks.ts';
import { type Algorithm, PLAIN_SIGNATURE, readAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { newSource, type Reader, readValue, type Value } from '../der/reader.ts';
import { constructed, primitive, SEQUENCE } from '../der/tags.ts';
import { readBits, readCount, readInteger, readTime } from '../der/values.ts';
import { count, type Pieces, randomInteger, sequence, tagged, time } from '../der/writer.ts';
import type { Encoded } from '../files/read-items.ts';
import { readBundle } from '../files/select-items.ts';
import { keyIdentifierOf, type PublicKeyInfo, readPublicKeyInfo } from '../keys/public-key-info.ts';
import { hasEmptyPart, type Name, readName } from '../names/name.ts';
import { readIssued, type Signed } from '../signature.ts';
import {
  type Extensions,
  type NewExtensions,
  readExtensions,
  writeExtensions,
} from './extensions.ts';

export interface Validity {
  readonly notBefore: Date;
  readonly notAfter: Date;
}

/** The part that the issuer signs. */
export interface ToBeSigned {
  readonly version: number;
  readonly serialNumber: Uint8Array;
  readonly algorithm: Algorithm;
  readonly issuer: Name;
  readonly validity: Validity;
  readonly subject: Name;
  readonly key: PublicKeyInfo;
  readonly extensions: Extensions;
}

export interface Certificate extends ToBeSigned {
  readonly der: Uint8Array;
  readonly signed: Signed;
}

export function readCertificate(value: Value): Certificate {
  return readIssued(value, readToBeSigned);
}

export function decodeToBeSigned(der: Uint8Array): ToBeSigned {
  return readToBeSigned(readValue(der, newSource('a certificate', 'DER', der.length)));
}

export function readToBeSigned(value: Value): ToBeSigned {
  return value.fields(SEQUENCE, (fields) => {
    const version = readVersion(fields.optional(constructed(0)));
    const serialNumber = readInteger(fields.take());
    const algorithm = readAlgorithm(fields.take());
    const issuer = readWholeName(fields.take());
    return {
      version,
      serialNumber,
      algorithm,
      issuer,
      validity: fields.take().fields(SEQUENCE, (times) => ({
        notBefore: readTime(times.take()),
        notAfter: readTime(times.take()),
      })),
      subject: readWholeName(fields.take()),
      key: readPublicKeyInfo(fields.take()),
      extensions: readExtensions(readOptionalFields(fields, version), issuer),
    };
  });
}

/** Section 4.1.2.1. The field counts from zero, and is left out for version 1. */
function readVersion(field: Value | undefined): number {
  const version = field ? readCount(field.unwrap()) + 1 : 1;
  if (field && version !== 2 && version !== 3) {
    throw field.damaged('its version is not 1, 2 or 3 as DER writes them');
  }
  return version;
}

export function readWholeName(value: Value): Name {
  const name = readName(value);
  if (hasEmptyPart(name)) {
    throw value.damaged('a name has an empty part');
  }
  return name;
}

/** Sections 4.1.2.8 and 4.1.2.9. Gives the extensions: nothing uses the unique identifiers. */
function readOptionalFields(fields: Reader, version: number): Value | undefined {
  for (const tag of version >= 2 ? [primitive(1), primitive(2)] : []) {
    const uniqueIdentifier = fields.optional(tag);
    if (uniqueIdentifier) {
      readBits(uniqueIdentifier, tag);
    }
  }
  const extensions = fields.optional(constructed(3));
  if (extensions && version !== 3) {
    throw extensions.damaged('it has extensions, but is not of version 3');
  }
  return extensions?.unwrap();
}

/** The label by which others refer to this certificate's key. */
export function ownKeyIdentifier({ extensions, key }: Certificate): Uint8Array {
  return extensions.keyIdentifier ?? keyIdentifierOf(key);
}

export interface NewCertificate {
  readonly issuer: Name;
  readonly validity: Validity;
  readonly subject: Name;
  readonly publicKeyInfo: Uint8Array;
  readonly extensions: NewExtensions;
}

export function writeToBeSigned(fields: NewCertificate): Pieces {
  const { notBefore, notAfter } = fields.validity;
  return sequence(
    tagged(constructed(0), count(2)),
    randomInteger(),
    writeAlgorithm(PLAIN_SIGNATURE),
    fields.issuer.der,
    sequence(time(notBefore), time(notAfter)),
    fields.subject.der,
    fields.publicKeyInfo,
    tagged(constructed(3), writeExtensions(fields.extensions)),
  );
}

/** Each file may itself hold several certificates. */
export function parseCertificates(files: readonly Encoded[], name: string): Certificate[] {
  return checkList(files, name, 'PEM or DER')
    .flatMap((file) => readBundle(file, name, 'certificate').valuesOf('certificate'))
    .map(readCertificate);
}
