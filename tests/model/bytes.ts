/** Byte strings, and their bits in the format's order (format.md, section 1). */

import { bitsAt, type Vector } from './gf2.ts';

/** The format counts a byte's bits from the high end, and a Vector from the low end. */
const MIRRORED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const digits = [...byte.toString(2).padStart(8, '0')];
  return Number.parseInt(digits.reverse().join(''), 2);
});

function mirror(bytes: Uint8Array): Uint8Array {
  return bytes.map((byte) => MIRRORED_BYTES[byte]).reverse();
}

export function bytesFor(bits: number): number {
  return Math.ceil(bits / 8);
}

/** The first `bits` bits, without the padding. */
export function toVector(bytes: Uint8Array, bits: number): Vector {
  return bitsAt(BigInt(`0x${toHex(mirror(bytes))}`), 0, bits);
}

export function toBytes(vector: Vector, bits: number): Uint8Array {
  return mirror(fromHex(vector.toString(16).padStart(2 * bytesFor(bits), '0')));
}

export function clearPadding(bytes: Uint8Array, bits: number): Uint8Array {
  return toBytes(toVector(bytes, bits), bits);
}

export function hasPadding(bytes: Uint8Array, bits: number): boolean {
  return !equal(bytes, clearPadding(bytes, bits));
}

export function bitAt(bytes: Uint8Array, index: number): number {
  return (bytes[index >> 3] >> (7 - (index % 8))) & 1;
}

/** A copy with one bit inverted. */
export function flipBit(bytes: Uint8Array, index: number): Uint8Array {
  const flipped = concat(bytes);
  flipped[index >> 3] ^= 0x80 >> (index % 8);
  return flipped;
}

export function u16(value: number): Uint8Array {
  return Uint8Array.of(value & 0xff, value >> 8);
}

export function concat(...parts: Uint8Array[]): Uint8Array {
  return new Uint8Array(Buffer.concat(parts));
}

export function xor(left: Uint8Array, right: Uint8Array): Uint8Array {
  return left.map((byte, index) => byte ^ right[index]);
}

export function equal(left: Uint8Array, right: Uint8Array): boolean {
  return Buffer.compare(left, right) === 0;
}

export function toHex(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('hex');
}

export function fromHex(hex: string): Uint8Array {
  return new Uint8Array(Buffer.from(hex, 'hex'));
}

export function fromText(text: string): Uint8Array {
  return new Uint8Array(Buffer.from(text));
}
