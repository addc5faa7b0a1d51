/** Keeps from the ASN.1 library what it would need minutes or gigabytes for. */

import { type BaseBlock, Constructed, Integer, ObjectIdentifier } from 'asn1js';
import type { PicnicError } from '../errors.ts';
import { invalidFormat } from './failures.ts';
import { headerAt } from './header.ts';

export const MAX_DEPTH = 100;
export const MAX_VALUES = 50_000;
/** It turns numbers into decimal text, in quadratic time. None of ours is this long. */
const MAX_NUMBER_BYTES = 128;
/** It makes an object of each arc. */
const MAX_IDENTIFIER_BYTES = 2 ** 16;
/** One large signature in a million looks like a long identifier, so two of the largest must fit. */
const MAX_IDENTIFIER_BYTES_IN_STRINGS = 2 ** 19;

const TAGS = { bitString: 3, octetString: 4, identifier: 6, relativeIdentifier: 13 };

export function beyondLimit(limit: string): PicnicError {
  return invalidFormat(`The input is damaged, or beyond the limit of ${limit}.`);
}

export function checkNumbers(block: BaseBlock): void {
  const isNumber = block instanceof Integer || block instanceof ObjectIdentifier;
  if (isNumber && block.blockLength > MAX_NUMBER_BYTES) {
    throw beyondLimit(`${MAX_NUMBER_BYTES} bytes for a number or an identifier`);
  }
  if (block instanceof Constructed) {
    block.valueBlock.value.forEach(checkNumbers);
  }
}

/** Skims the headers. It looks inside strings too, because the library tries to parse those. */
export function checkBulk(input: Uint8Array): void {
  const pending = [input];
  let values = 0;
  const identifierBytes = { outside: 0, inStrings: 0 };
  for (let der = pending.pop(); der; der = pending.pop()) {
    for (let at = 0; at < der.length; ) {
      if (++values > MAX_VALUES) {
        throw beyondLimit(`${MAX_VALUES} ASN.1 values`);
      }
      const { tag, isConstructed, start, length } = headerAt(der, at);
      at = isConstructed ? start : start + length;
      if (isConstructed || at > der.length) {
        continue;
      }
      if (tag === TAGS.identifier || tag === TAGS.relativeIdentifier) {
        identifierBytes[der === input ? 'outside' : 'inStrings'] += length;
      } else if (tag === TAGS.octetString || tag === TAGS.bitString) {
        pending.push(der.subarray(start + (tag === TAGS.bitString ? 1 : 0), at));
      }
    }
  }
  if (
    identifierBytes.outside > MAX_IDENTIFIER_BYTES ||
    identifierBytes.inStrings > MAX_IDENTIFIER_BYTES_IN_STRINGS
  ) {
    throw beyondLimit(`${MAX_IDENTIFIER_BYTES} bytes of identifiers`);
  }
}
