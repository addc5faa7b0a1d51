/** The cumulative table of BCNS's noise, from its formula, in fixed-point arithmetic. */

import { scaledPi } from '../../scripts/generate/pi.ts';

const TABLE_BITS = 192n;
const ENTRIES = 52;
/** The first entry is short of a whole number by about 2^-100, which must not be rounded away. */
const PRECISION = 768n;
const ONE = 1n << PRECISION;

function exp(x: bigint): bigint {
  let sum = 0n;
  for (let term = ONE, k = 1n; term !== 0n; term = (term * x) / ONE / k, k++) {
    sum += term;
  }
  return sum;
}

/** Entry i is floor(2^192 * P(|x| <= i)), where x has the weight exp(-pi x^2 / 64). */
export function noiseTable(): bigint[] {
  const pi = scaledPi(ONE);
  const sums = [ONE];
  let total = ONE;
  for (let x = 1n, weight = ONE; weight !== 0n; x++) {
    weight = (ONE * ONE) / exp((pi * x * x) / 64n);
    total += 2n * weight;
    sums.push(total);
  }
  return sums.slice(0, ENTRIES).map((sum) => (sum << TABLE_BITS) / total);
}
