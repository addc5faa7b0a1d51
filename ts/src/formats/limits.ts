/** Keeps from the ASN.1 library what it would need minutes or gigabytes for. */

import { type BaseBlock, Constructed, Integer, ObjectIdentifier } from 'asn1js';

/** It turns numbers into decimal text, in quadratic time. None of ours is this long. */
const MAX_NUMBER_BYTES = 128;
/** It makes an object of each arc. This leaves room for a signature that happens to look like one. */
const MAX_IDENTIFIER_BYTES = 2 ** 17;

const TAGS = { bitString: 3, octetString: 4, identifier: 6, relativeIdentifier: 13 };
const CONSTRUCTED = 0x20;
const LONG_TAG = 0x1f;
const CONTINUES = 0x80;

export function hasHugeNumber(block: BaseBlock): boolean {
  if (block instanceof Constructed) {
    return block.valueBlock.value.some(hasHugeNumber);
  }
  const isNumber = block instanceof Integer || block instanceof ObjectIdentifier;
  return isNumber && block.blockLength > MAX_NUMBER_BYTES;
}

export function hasHugeIdentifiers(der: Uint8Array): boolean {
  return der.length > MAX_IDENTIFIER_BYTES && identifierBytes(der) > MAX_IDENTIFIER_BYTES;
}

/** Skims the headers. It looks inside strings too, because the library tries to parse those. */
function identifierBytes(der: Uint8Array): number {
  let total = 0;
  for (let at = 0; at < der.length; ) {
    const { tag, isConstructed, start, length } = headerAt(der, at);
    at = isConstructed ? start : start + length;
    if (isConstructed || at > der.length) {
      continue;
    }
    if (tag === TAGS.identifier || tag === TAGS.relativeIdentifier) {
      total += length;
    } else if (tag === TAGS.octetString || tag === TAGS.bitString) {
      total += identifierBytes(der.subarray(start + (tag === TAGS.bitString ? 1 : 0), at));
    }
  }
  return total;
}

function headerAt(der: Uint8Array, at: number) {
  let start = at;
  const next = (): number => der[start++] ?? 0;
  const first = next();
  let tag = first & ~CONSTRUCTED;
  if ((first & LONG_TAG) === LONG_TAG) {
    tag = 0;
    for (let byte = CONTINUES; byte & CONTINUES; tag = 128 * tag + (byte % CONTINUES)) {
      byte = next();
    }
  }
  let length = next();
  if (length & CONTINUES) {
    const digits = Array.from({ length: length % CONTINUES }, next);
    length = digits.reduce((sum, digit) => 256 * sum + digit, 0);
  }
  return { tag, isConstructed: (first & CONSTRUCTED) !== 0, start, length };
}
