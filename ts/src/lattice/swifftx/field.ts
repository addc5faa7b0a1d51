/** SWIFFT's transform, entry by entry. The core's tables and the shader's are built from these. */

export const MODULUS = 257;
export const DEGREE = 64;
export const WORDS = 32;
export const MATRICES = 3;

const ROOT = 42;
const ROOT_ORDER = 128;

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

const reverseThreeBits = (value: number): number => ((value & 1) << 2) | (value & 2) | (value >> 2);

function powerOfRoot(exponent: number): number {
  let power = 1;
  for (let left = exponent % ROOT_ORDER; left > 0; left--) {
    power = (power * ROOT) % MODULUS;
  }
  return power;
}

/** One of the eight points of the transform of a byte's bits. */
export function byteTransform(byte: number, point: number): number {
  const terms = range(8)
    .filter((bit) => (byte >> bit) & 1)
    .map((bit) => powerOfRoot(8 * (2 * point + 1) * reverseThreeBits(bit)));
  return terms.reduce((sum, term) => sum + term, 0) % MODULUS;
}

/** What that point is multiplied by, for the byte at this position of a word. */
export function twist(position: number, point: number): number {
  return powerOfRoot((2 * point + 1) * reverseThreeBits(position));
}
