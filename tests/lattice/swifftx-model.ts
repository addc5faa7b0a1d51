/** SWIFFTX as its definition reads, with no tables and no shortcuts. */

import { matricesFromPi, SBOX } from '../../scripts/generate/swifftx-constants.ts';

export const MATRICES = matricesFromPi();

const POWERS = Array.from({ length: 128 }, (_, exponent) => Number(42n ** BigInt(exponent) % 257n));

const reverseSixBits = (value: number): number =>
  Number.parseInt([...value.toString(2).padStart(6, '0')].reverse().join(''), 2);

export function swifftElements(matrix: number, input: Uint8Array): number[] {
  const sums = new Array(64).fill(0);
  for (let bit = 0; bit < 8 * input.length; bit++) {
    if ((input[bit >> 3] >> (bit % 8)) & 1) {
      const exponent = reverseSixBits(bit % 64);
      for (const [i, factor] of MATRICES[matrix][bit >> 6].entries()) {
        sums[i] += factor * POWERS[((2 * i + 1) * exponent) % 128];
      }
    }
  }
  return sums.map((sum) => sum % 257);
}

export function encode(elements: number[]): Uint8Array {
  const bytes = Buffer.alloc(65);
  for (let group = 0; group < 8; group++) {
    const digits = elements.slice(8 * group, 8 * group + 8);
    const number = digits.reduceRight((sum, digit) => 257n * sum + BigInt(digit), 0n);
    bytes.writeBigUInt64LE(BigInt.asUintN(64, number), 8 * group);
    bytes[64] |= Number(number >> 64n) << group;
  }
  return Uint8Array.from(bytes);
}

export function compress(block: Uint8Array): Uint8Array {
  const outputs = [0, 1, 2].map((matrix) => [...encode(swifftElements(matrix, block))]);
  const low = outputs.flatMap((bytes) => bytes.slice(0, 64));
  const middle = [...low, ...outputs.map((bytes) => bytes[64]), 0, 0, 0, 0, 0];
  return encode(
    swifftElements(
      0,
      Uint8Array.from(middle, (byte) => SBOX[byte]),
    ),
  );
}
