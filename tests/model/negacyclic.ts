/** Polynomials mod X^n + 1 and q, straight from the definitions. */

type Integers = ArrayLike<number>;

const bigints = (values: Integers): bigint[] => Array.from(values, BigInt);
const reduce = (value: bigint, q: number) => Number(((value % BigInt(q)) + BigInt(q)) % BigInt(q));

export function schoolbook(a: Integers, b: Integers, q: number): Uint32Array {
  const n = a.length;
  const right = bigints(b);
  const sums: bigint[] = new Array(2 * n).fill(0n);
  for (const [i, left] of bigints(a).entries()) {
    for (let j = 0; left !== 0n && j < n; j++) {
      sums[i + j] += left * right[j];
    }
  }
  return Uint32Array.from(right, (_, k) => reduce(sums[k] - sums[k + n], q));
}

export function power(base: number, exponent: number, q: number): number {
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result = (result * result * (bit === '1' ? BigInt(base) : 1n)) % BigInt(q);
  }
  return Number(result);
}

/** Entry `index` of the transform: the polynomial's value at root^(2 index + 1). */
export function transformEntry(polynomial: Integers, index: number, root: number, q: number) {
  const point = BigInt(power(root, 2 * index + 1, q));
  const modulus = BigInt(q);
  let value = 0n;
  for (let j = polynomial.length - 1; j >= 0; j--) {
    value = (value * point + BigInt(polynomial[j])) % modulus;
  }
  return reduce(value, q);
}
