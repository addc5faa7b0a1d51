/** Tells what DER holds by its outline. Whether that is sound is for its reader to say. */

import { type BaseBlock, BitString, Integer, ObjectIdentifier, OctetString } from 'asn1js';
import { fieldsOf, parseBer } from './der.ts';

/** A request's signed part has at most four fields, and a certificate's at least six. */
const MAX_REQUEST_FIELDS = 4;

/** The label that it would have as PEM. */
export function labelOfDer(der: Uint8Array) {
  const [first, second, third] = outerFieldsOf(der);
  if (first instanceof ObjectIdentifier) {
    return 'CMS';
  }
  if (first instanceof Integer) {
    return 'PRIVATE KEY';
  }
  if (second instanceof OctetString) {
    return 'ENCRYPTED PRIVATE KEY';
  }
  if (second instanceof BitString) {
    return 'PUBLIC KEY';
  }
  if (third instanceof BitString) {
    return fieldsOf(first).length > MAX_REQUEST_FIELDS ? 'CERTIFICATE' : 'CERTIFICATE REQUEST';
  }
  return undefined;
}

function outerFieldsOf(der: Uint8Array): BaseBlock[] {
  try {
    return fieldsOf(parseBer(der));
  } catch {
    return [];
  }
}
