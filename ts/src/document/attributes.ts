/** The signed attributes, whose DER is the message that a document's signature is over. */

import {
  Attribute,
  id_contentType,
  id_data,
  id_messageDigest,
  id_signingTime,
  SigningTime,
} from '@peculiar/asn1-cms';
import { AsnArray, AsnSetType, OctetString } from '@peculiar/asn1-schema';
import { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import { ObjectIdentifier } from 'asn1js';
import type { FreshBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import { plainSignatureAlgorithm } from '../formats/algorithms.ts';
import { equalBytes, fromDer, fromExactDer, sortedAsDerSet, toDer } from '../formats/der.ts';
import { DIGEST_OIDS } from '../formats/hashes.ts';
import { declareSequence } from '../formats/schema.ts';

const ALGORITHM_PROTECTION = '1.2.840.113549.1.9.52';

class AttributeSet extends AsnArray<Attribute> {}
AsnSetType({ itemType: Attribute })(AttributeSet);

/** RFC 6211: a signed copy of the two algorithms, which are otherwise outside the signature. */
class Algorithms {
  digestAlgorithm = new AlgorithmIdentifier();
  signatureAlgorithm = new AlgorithmIdentifier();
}
declareSequence(Algorithms, {
  digestAlgorithm: { type: AlgorithmIdentifier },
  signatureAlgorithm: { type: AlgorithmIdentifier, context: 1, implicit: true },
});

/** What we sign with. */
export const SIGNING_ALGORITHMS: Algorithms = {
  digestAlgorithm: new AlgorithmIdentifier({ algorithm: DIGEST_OIDS.SHAKE256 }),
  signatureAlgorithm: plainSignatureAlgorithm(),
};

export interface Claims {
  readonly digest: Uint8Array;
  readonly signingTime: Date | undefined;
}

export function againstPolicy(fault: string): PicnicError {
  return new PicnicError('ERR_SIGNATURE_POLICY', `The signature is refused: ${fault}.`);
}

export function createAttributes(digest: Uint8Array): Attribute[] {
  const attribute = (attrType: string, value: FreshBytes) =>
    new Attribute({ attrType, attrValues: [value.buffer] });
  return sortedAsDerSet([
    attribute(id_contentType, dataContentType()),
    attribute(id_signingTime, toDer(new SigningTime(new Date()))),
    attribute(ALGORITHM_PROTECTION, toDer(Object.assign(new Algorithms(), SIGNING_ALGORITHMS))),
    attribute(id_messageDigest, toDer(new OctetString(digest))),
  ]);
}

export function encodeAttributes(attributes: Attribute[]): FreshBytes {
  return toDer(Object.assign(new AttributeSet(), attributes));
}

/** Takes the very bytes that are signed, so that nothing is believed which they do not say. */
export function readClaims(der: Uint8Array, algorithms: Algorithms): Claims {
  const attributes = Array.from(fromDer(der, AttributeSet, 'a set of signed attributes'));
  const contentType = onlyValue(attributes, id_contentType, 'contentType');
  const digest = onlyValue(attributes, id_messageDigest, 'messageDigest');
  const time = onlyValue(attributes, id_signingTime, 'signingTime');
  const protection = onlyValue(attributes, ALGORITHM_PROTECTION, 'CMSAlgorithmProtection');
  if (!contentType || !equalBytes(contentType, dataContentType())) {
    throw againstPolicy('it has no contentType attribute that says plain data');
  }
  if (!digest) {
    throw againstPolicy('it has no messageDigest attribute');
  }
  if (protection && !isSame(fromDer(protection, Algorithms, 'a pair of algorithms'), algorithms)) {
    throw againstPolicy('its algorithms are not those in its CMSAlgorithmProtection attribute');
  }
  return {
    digest: new Uint8Array(fromExactDer(digest, OctetString, 'a digest').buffer),
    signingTime: time && fromExactDer(time, SigningTime, 'a signing time').getTime(),
  };
}

function dataContentType(): FreshBytes {
  return new Uint8Array(new ObjectIdentifier({ value: id_data }).toBER());
}

function isSame(a: Algorithms, b: Algorithms): boolean {
  // A digest's parameters are NULL or absent, which mean the same.
  return (
    a.digestAlgorithm.algorithm === b.digestAlgorithm.algorithm &&
    a.signatureAlgorithm.isEqual(b.signatureAlgorithm)
  );
}

function onlyValue(attributes: Attribute[], oid: string, name: string): Uint8Array | undefined {
  const [attribute, ...others] = attributes.filter(({ attrType }) => attrType === oid);
  if (attribute && (others.length > 0 || attribute.attrValues.length !== 1)) {
    throw againstPolicy(`it has not exactly one ${name}`);
  }
  return attribute && new Uint8Array(attribute.attrValues[0] as ArrayBuffer);
}
