/** Blocks and keys: bit strings in whole bytes, with zero padding. */

import { allocate, type Bytes, toBytes, toBytesOfLength } from '../arguments/bytes.ts';
import { invalidArgument } from '../errors.ts';

/** Several blocks or keys: an array of them, or bytes in which they lie end to end. */
export type Many = Bytes | readonly Bytes[];

export const bytesFor = (bits: number): number => Math.ceil(bits / 8);

export function toOne(value: Bytes, name: string, bits: number): Uint8Array {
  return checkPadding(toBytesOfLength(value, name, bytesFor(bits)), name, bits);
}

/** Gives `use` the strings end to end, and wipes them afterwards if that took a copy. */
export function withMany<Result>(
  value: Many,
  name: string,
  bits: number,
  use: (strings: Uint8Array) => Result,
): Result {
  const length = bytesFor(bits);
  if (!Array.isArray(value)) {
    const strings = toBytes(value, name);
    if (strings.length % length !== 0) {
      throw invalidArgument(
        `${name} must be a multiple of ${length} bytes long, not ${strings.length}.`,
      );
    }
    return use(checkPadding(strings, name, bits));
  }
  const joined = allocate(value.length * length);
  try {
    for (const [index, item] of value.entries()) {
      joined.set(toOne(item, `Each of the ${name}`, bits), index * length);
    }
    return use(joined);
  } finally {
    joined.fill(0);
  }
}

function checkPadding(strings: Uint8Array, name: string, bits: number): Uint8Array {
  const length = bytesFor(bits);
  const paddingBits = 8 * length - bits;
  let padding = 0;
  for (let last = length - 1; paddingBits > 0 && last < strings.length; last += length) {
    padding |= (strings[last] as number) & ((1 << paddingBits) - 1);
  }
  if (padding !== 0) {
    throw invalidArgument(
      `${name} has ${bits} bits, so the lowest ${paddingBits} of its last byte must be 0.`,
    );
  }
  return strings;
}
