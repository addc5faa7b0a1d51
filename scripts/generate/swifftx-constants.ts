/** SWIFFTX's S-box, and its three matrices, which are drawn from the decimals of pi. */

import { DEGREE, MATRICES, MODULUS, WORDS } from '../../ts/src/lattice/swifftx/field.ts';
import { scaledPi } from './pi.ts';

const SBOX_ROWS = [
  '7dd1700bfa3918c3f3bba7d484253b3c2c15699af927fb0252baa84b20b58b3a',
  '888e26cb715eafad0caca193c678cefc2a76171f62c22e9911376540fda003c1',
  'ca48e29b81e41c01ec687a5a50f80ea3e8612ba2ebcf8c3db495130846ab917b',
  'ea55679ddd296a8f9f224ef257d2a9bd38165f4cf79e1b2f30c741245cbf05f6',
  '0a31a54521336b6d6c86e1a4e6929cdfe7be28e3fe064d98800496363e144a34',
  'd3d5db44cdf554dc8909904287ff7e565d59d72375199773836453a61ed8b049',
  '3fefbc7f43f0c9720f63792dc0da66c832de4707b8e91dc4857482cc6051770d',
  'aa35ed587c5bb9946e8db1c5b7eeb6ae10e0d6d9e54ff11200d0f41a6f8ab3b2',
];

export const SBOX = [...Buffer.from(SBOX_ROWS.join(''), 'hex')];

/** A little more than the matrices use up. */
const DECIMALS = 25_000;
const GUARD_DECIMALS = 10;

function decimalsOfPi(): string {
  const pi = scaledPi(10n ** BigInt(DECIMALS + GUARD_DECIMALS));
  return String(pi).slice(1, 1 + DECIMALS);
}

/** Indexed by matrix, word and element. Skipping the numbers from 771 up keeps them uniform. */
export function matricesFromPi(): number[][][] {
  const numbers = Array.from(decimalsOfPi().match(/.../g) ?? [], Number);
  const values = numbers.filter((number) => number < 3 * MODULUS).map((number) => number % MODULUS);
  return Array.from({ length: MATRICES }, () =>
    Array.from({ length: WORDS }, () => values.splice(0, DEGREE)),
  );
}
