/** A certificate signing request, or CSR (RFC 2986, section 4), as slices of its bytes. */

import type { Value } from '../der/reader.ts';
import { constructed, SEQUENCE, SET } from '../der/tags.ts';
import { readCount, readOid } from '../der/values.ts';
import { count, type Pieces, sequence, tagged } from '../der/writer.ts';
import type { Encoded } from '../files/read-items.ts';
import { readOne } from '../files/select-items.ts';
import { type PublicKeyInfo, readPublicKeyInfo } from '../keys/public-key-info.ts';
import { type Name, readName } from '../names/name.ts';
import { readSigned, type Signed } from '../signature.ts';

const ATTRIBUTES = constructed(0);

/** The part that the requester signs. */
interface RequestFields {
  readonly subject: Name;
  readonly key: PublicKeyInfo;
  /** The type of each attribute, such as the one that asks for extensions. None is granted. */
  readonly attributeTypes: readonly string[];
}

export interface Request extends RequestFields {
  readonly der: Uint8Array;
  readonly signed: Signed;
}

export function decodeRequest(value: Value): Request {
  const { toBeSigned, signed } = readSigned(value);
  return { ...readRequestFields(toBeSigned), der: value.encoded, signed };
}

export function readRequestFields(value: Value): RequestFields {
  return value.fields(SEQUENCE, (fields) => {
    if (readCount(fields.take()) !== 0) {
      throw value.damaged('it is not of version 1');
    }
    return {
      subject: readName(fields.take()),
      key: readPublicKeyInfo(fields.take()),
      // Some tools leave out an empty list.
      attributeTypes: fields.optional(ATTRIBUTES)?.items(ATTRIBUTES).map(readType) ?? [],
    };
  });
}

function readType(attribute: Value): string {
  return attribute.fields(SEQUENCE, (fields) => {
    const type = readOid(fields.take());
    fields.take(SET);
    return type;
  });
}

export function writeRequestFields(subject: Name, publicKeyInfo: Uint8Array): Pieces {
  return sequence(count(0), subject.der, publicKeyInfo, tagged(ATTRIBUTES));
}

export function parseRequest(input: Encoded): Request {
  return decodeRequest(readOne(input, 'The CSR', 'request'));
}
