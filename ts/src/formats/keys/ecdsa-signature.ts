/** ECDSA's signatures are DER in certificates and CMS (RFC 3279, section 2.2.3), and not in Web Crypto. */

import { type FreshBytes, join } from '../../arguments/bytes.ts';
import { newSource, readValue } from '../der/reader.ts';
import { SEQUENCE } from '../der/tags.ts';
import { readInteger } from '../der/values.ts';
import { sequence, unsigned } from '../der/writer.ts';

/** Web Crypto takes r and s at a fixed length. Empty, and so invalid, if one is out of range. */
export function joinScalars(der: Uint8Array, length: number): FreshBytes {
  const value = readValue(der, newSource('an ECDSA signature', 'DER'));
  const integers = value.fields(SEQUENCE, (fields) => [fields.take(), fields.take()]);
  const joined = new Uint8Array(2 * length);
  for (const [index, integer] of integers.map((each) => readInteger(each)).entries()) {
    const scalar = integer.subarray(integer[0] === 0 ? 1 : 0);
    if (scalar.length > length || (integer[0] as number) >= 0x80) {
      return new Uint8Array();
    }
    joined.set(scalar, (index + 1) * length - scalar.length);
  }
  return joined;
}

export function scalarsToDer(joined: Uint8Array): FreshBytes {
  const half = joined.length / 2;
  return join(sequence(unsigned(joined.subarray(0, half)), unsigned(joined.subarray(half))));
}
