/**
 * The signed parts of a SignedData, as the bytes that arrived. The library's schemas pass over
 * surplus fields, so encoding their result again would verify something other than the file.
 */

import { type BaseBlock, Sequence } from 'asn1js';
import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { fieldsOf, parseBer } from '../formats/der.ts';
import { invalidFormat } from '../formats/failures.ts';
import { SET_TAG } from '../formats/header.ts';

const CONTEXT_CLASS = 3;

/** Both sequences may have a [0] and a [1], which come after their second field. */
const OPTIONAL_TAGS = ['', '0', '1', '0,1'];
/** The fields that are always there. */
const SIGNED_DATA_FIELDS = 4;
const SIGNER_INFO_FIELDS = 5;
const ATTRIBUTE_FIELDS = 2;

export interface Received {
  readonly signedAttributes: FreshBytes;
  readonly certificates: FreshBytes[];
}

/** For a SignedData that fits the schema, with one signer who has signed attributes. */
export function receivedParts(der: Uint8Array): Received {
  const signedData = split(parseBer(der), SIGNED_DATA_FIELDS);
  const [signerInfo] = fieldsOf(signedData.required.at(-1));
  const attributes = split(signerInfo, SIGNER_INFO_FIELDS).firstOptional;
  if (
    !attributes ||
    fieldsOf(attributes).some((each) => fieldsOf(each).length !== ATTRIBUTE_FIELDS)
  ) {
    throw surplusFields();
  }
  const signedAttributes = bytesOf(attributes);
  // They are signed as a SET, not under the tag that they travel with (RFC 5652, section 5.4).
  signedAttributes[0] = SET_TAG;
  const certificates = fieldsOf(signedData.firstOptional).filter(
    (each) => each instanceof Sequence,
  );
  return { signedAttributes, certificates: certificates.map(bytesOf) };
}

function split(
  sequence: BaseBlock | undefined,
  requiredCount: number,
): { required: BaseBlock[]; firstOptional: BaseBlock | undefined } {
  const fields = fieldsOf(sequence);
  const optional = fields.slice(2).filter(({ idBlock }) => idBlock.tagClass === CONTEXT_CLASS);
  const tags = optional.map(({ idBlock }) => idBlock.tagNumber).join();
  if (fields.length !== requiredCount + optional.length || !OPTIONAL_TAGS.includes(tags)) {
    throw surplusFields();
  }
  const required = fields.filter((field) => !optional.includes(field));
  return { required, firstOptional: optional.find(({ idBlock }) => idBlock.tagNumber === 0) };
}

function bytesOf(block: BaseBlock): FreshBytes {
  return copy(block.valueBeforeDecodeView);
}

function surplusFields(): Error {
  return invalidFormat('The signature has fields that CMS does not, so it is damaged.');
}
