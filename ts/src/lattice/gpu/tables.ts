import { byteTransform, MODULUS, range, twist } from '../swifftx/field.ts';
import { MATRIX_ENTRIES, SBOX } from './constants.generated.ts';

function binomial(n: number, k: number): number {
  return k === 0 ? 1 : (binomial(n - 1, k - 1) * n) / k;
}

/** The shader's `Tables`, field by field. */
export function buildTables(): Int32Array<ArrayBuffer> {
  const eight = range(8);
  const twists = eight.flatMap((position) => eight.map((point) => twist(position, point)));
  const twisted = range(256).flatMap((byte) => {
    const points = eight.map((point) => byteTransform(byte, point));
    return twists.map((factor, at) => (factor * (points[at % 8] as number)) % MODULUS);
  });
  const binomials = eight.flatMap((k) => eight.map((n) => binomial(n, k)));
  return Int32Array.from([...twisted, ...MATRIX_ENTRIES, ...SBOX, ...binomials]);
}
