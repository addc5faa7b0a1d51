/** The BCNS key exchange, as plainly as it can be written. */

import { noiseTable } from './bcns-noise.ts';
import { schoolbook } from './negacyclic.ts';

export const N = 1024;
export const Q = 2 ** 32 - 1;
export const SAMPLE_BYTES = 24704;
export const CDF = noiseTable();
const GROUP_BYTES = SAMPLE_BYTES / 16;

/** Takes each coefficient mod q. */
export function encode(polynomial: ArrayLike<number>): Uint8Array {
  return new Uint8Array(Uint32Array.from(polynomial, (value) => ((value % Q) + Q) % Q).buffer);
}

export function decode(bytes: Uint8Array): number[] {
  return [...new Uint32Array(Uint8Array.from(bytes).buffer)];
}

export const bitAt = (bytes: Uint8Array, index: number) => (bytes[index >> 3] >> (index % 8)) & 1;

export function packBits(bits: number[]): Uint8Array {
  return Uint8Array.from({ length: bits.length / 8 }, (_, byte) =>
    bits.slice(8 * byte, 8 * byte + 8).reduce((sum, bit, index) => sum | (bit << index), 0),
  );
}

const signBitOf = (index: number) => 8 * GROUP_BYTES * (index >> 6) + (index % 64);
const drawStartOf = (index: number) => GROUP_BYTES * (index >> 6) + 8 + 24 * (index % 64);

export function sample(random: Uint8Array): number[] {
  return Array.from({ length: N }, (_, index) => {
    const bytes = Buffer.from(random.subarray(drawStartOf(index), drawStartOf(index) + 24));
    const draw = BigInt(`0x${bytes.reverse().toString('hex')}`);
    const magnitude = CDF.filter((entry) => entry < draw).length;
    return bitAt(random, signBitOf(index)) ? 0 - magnitude : magnitude;
  });
}

/** The sampler's bytes that hold these draws, and zeros after them. */
export function bytesOfDraws(draws: bigint[], isNegated = (_index: number) => false): Uint8Array {
  const random = new Uint8Array(SAMPLE_BYTES);
  for (const [index, draw] of draws.entries()) {
    const bytes = Buffer.from(draw.toString(16).padStart(48, '0'), 'hex').reverse();
    random.set(bytes, drawStartOf(index));
    random[signBitOf(index) >> 3] |= Number(isNegated(index)) << (index % 8);
  }
  return random;
}

/** Bytes that the sampler turns into this noise. */
export function bytesOfNoise(noise: number[]): Uint8Array {
  const draws = noise.map((value) => CDF[Math.abs(value)]);
  return bytesOfDraws(draws, (index) => noise[index] < 0);
}

export function multiplyAdd(polynomial: number[], small: number[], addend: number[]): number[] {
  return Array.from(schoolbook(small, polynomial, Q), (value, k) => (value + addend[k] + Q) % Q);
}

/** The paper's formulas, which the authors' code follows for all but a few values. */
export function round(v: number[], doubling: Uint8Array) {
  const doubled = v.map(
    (value, k) => 2 * value + bitAt(doubling, 2 * k) - bitAt(doubling, 2 * k + 1),
  );
  return {
    hints: packBits(doubled.map((t) => Math.floor((2 * t) / Q) & 1)),
    key: packBits(doubled.map((t) => Math.floor(t / Q + 0.5) & 1)),
  };
}
