/** NewHope's polynomials, straight from their definitions. Every entry is from 0 to q - 1. */

import { createHash } from 'node:crypto';
import { concat, shake256 } from '../../support/helpers.ts';

export const Q = 12289;
const GAMMA: Record<number, number> = { 512: 10968, 1024: 7 };
const INVERSE_OF_N: Record<number, number> = { 512: 12265, 1024: 12277 };

export const mod = (x: number): number => ((x % Q) + Q) % Q;
export const listOf = (length: number, entry: (index: number) => number): number[] =>
  Array.from({ length }, (_, index) => entry(index));

export const add = (a: number[], b: number[]): number[] => a.map((x, i) => mod(x + b[i]));
export const multiply = (a: number[], b: number[]): number[] => a.map((x, i) => mod(x * b[i]));

/** Entry i is the sum over j of poly[j] gamma^exponent(i, j). */
function sums(poly: number[], exponent: (i: number, j: number) => number): number[] {
  const n = poly.length;
  const powers = [1];
  while (powers.length < 2 * n) {
    powers.push(mod(powers[powers.length - 1] * GAMMA[n]));
  }
  return listOf(n, (i) =>
    mod(poly.reduce((sum, x, j) => sum + x * powers[exponent(i, j) & (2 * n - 1)], 0)),
  );
}

export const transform = (poly: number[]): number[] => sums(poly, (i, j) => (2 * i + 1) * j);

export const transformBack = (poly: number[]): number[] =>
  sums(poly, (j, i) => -(2 * i + 1) * j).map((x) => mod(x * INVERSE_OF_N[poly.length]));

export function bitReversed(poly: number[]): number[] {
  const digits = (i: number) => [...i.toString(2).padStart(Math.log2(poly.length), '0')];
  return poly.map((_, i) => poly[Number.parseInt(digits(i).reverse().join(''), 2)]);
}

export function toFields(bytes: Uint8Array, width: number): number[] {
  const bit = (at: number) => (bytes[at >> 3] >> (at & 7)) & 1;
  return listOf((8 * bytes.length) / width, (i) =>
    listOf(width, (at) => bit(i * width + at) << at).reduce((sum, part) => sum + part),
  );
}

export function fromFields(fields: number[], width: number): Uint8Array {
  const bytes = new Uint8Array((fields.length * width) / 8);
  for (let at = 0; at < 8 * bytes.length; at++) {
    bytes[at >> 3] |= ((fields[Math.floor(at / width)] >> (at % width)) & 1) << (at & 7);
  }
  return bytes;
}

/** The numbers that GenA accepts in the first `outputLength` bytes of a block's stream. */
export function acceptedIn(seed: Uint8Array, block: number, outputLength: number): number[] {
  const stream = createHash('shake128', { outputLength }).update(concat(seed, [block]));
  return toFields(stream.digest(), 16).filter((x) => x < 5 * Q);
}

const blocksOf = (n: number): number[] => listOf(n / 64, (block) => block);

export const uniform = (n: number, seed: Uint8Array): number[] =>
  blocksOf(n).flatMap((block) => acceptedIn(seed, block, 336).slice(0, 64).map(mod));

export function noise(n: number, seed: Uint8Array, nonce: number): number[] {
  const ones = (byte: number) => byte.toString(2).replaceAll('0', '').length;
  return blocksOf(n).flatMap((block) => {
    const bytes = shake256(concat(seed, [nonce, block]), 128);
    return listOf(64, (j) => mod(ones(bytes[2 * j]) - ones(bytes[2 * j + 1])));
  });
}
