/** Fields of any type, such as a name's values, which we pass on without knowing what they mean. */

import { checkDepth, type Value } from './reader.ts';
import {
  BIT_STRING,
  BMP_STRING,
  BOOLEAN,
  CONSTRUCTED,
  ENUMERATED,
  GENERALIZED_TIME,
  INTEGER,
  NULL,
  NUMERIC_STRING,
  OCTET_STRING,
  OID,
  SEQUENCE,
  SET,
  UNIVERSAL_STRING,
  UTC_TIME,
  UTF8_STRING,
} from './tags.ts';
import { checkInteger, readBits, readBoolean, readOid, readTime } from './values.ts';

const CLASS_BITS = 0xc0;
/** The strings of one byte a character run from NumericString to this, but for the two times. */
const GENERAL_STRING = 0x1b;

const READERS = new Map<number, (value: Value) => unknown>([
  [BOOLEAN, readBoolean],
  [INTEGER, checkInteger],
  [ENUMERATED, checkInteger],
  [BIT_STRING, readBits],
  [OID, readOid],
  [UTC_TIME, readTime],
  [GENERALIZED_TIME, readTime],
]);

/** Refuses what X.690 does, and types such as REAL, which no field of ours or of RFC 5280 has. */
export function checkWellFormed(value: Value, depth = 1): Value {
  const { tag, source } = value;
  const isTagged = (tag & CLASS_BITS) !== 0;
  const isStringInPieces = source.rules === 'BER' && tag === (OCTET_STRING | CONSTRUCTED);
  checkDepth(depth);
  if (tag === SEQUENCE || tag === SET || isStringInPieces || (isTagged && tag & CONSTRUCTED)) {
    for (const item of value.items(tag)) {
      checkWellFormed(item, depth + 1);
    }
  } else if (!isTagged && !isSimpleValue(value)) {
    throw value.damaged('a value is malformed, or of a type that is not in use');
  }
  return value;
}

function isSimpleValue(value: Value): boolean {
  const { tag } = value;
  switch (tag) {
    case OCTET_STRING:
    case UTF8_STRING:
      return true;
    case NULL:
      return value.contents.length === 0;
    case BMP_STRING:
      return value.contents.length % 2 === 0;
    case UNIVERSAL_STRING:
      return value.contents.length % 4 === 0;
    default:
      READERS.get(tag)?.(value);
      return READERS.has(tag) || (tag >= NUMERIC_STRING && tag <= GENERAL_STRING);
  }
}
