/** Arithmetic on public numbers below 2^31. */

function multiplyMod(a: number, b: number, q: number): number {
  // The quotient is good to far less than 1, so the remainder fits in the exact low 32 bits.
  const remainder = (Math.imul(a, b) - Math.imul(Math.round((a * b) / q), q)) | 0;
  return remainder < 0 ? remainder + q : remainder;
}

export function powerMod(base: number, exponent: number, q: number): number {
  if (exponent === 0) {
    return 1;
  }
  const even = powerMod(multiplyMod(base, base, q), exponent >>> 1, q);
  return exponent % 2 === 1 ? multiplyMod(even, base, q) : even;
}

export function smallestFactor(value: number): number {
  for (let factor = 2; factor * factor <= value; factor++) {
    if (value % factor === 0) {
      return factor;
    }
  }
  return value;
}

/** Whether `value` has order 2n, for a power of two n and a prime q. */
export function isRoot(value: number, n: number, q: number): boolean {
  return powerMod(value, n, q) === q - 1;
}

export function smallestRoot(n: number, q: number): number {
  let root = 1;
  for (let base = 2; !isRoot(root, n, q); base++) {
    root = powerMod(base, (q - 1) / (2 * n), q);
  }
  // The others are its odd powers.
  const square = multiplyMod(root, root, q);
  let smallest = root;
  for (let count = 0; count < n; count++) {
    smallest = Math.min(smallest, root);
    root = multiplyMod(root, square, q);
  }
  return smallest;
}
