/** arctan(1 / x), in units of 1 / one. */
function arccotangent(x: bigint, one: bigint): bigint {
  let sum = 0n;
  let power = one / x;
  for (let odd = 1n; power !== 0n; odd += 2n) {
    sum += power / odd;
    power /= -x * x;
  }
  return sum;
}

/** Pi in units of 1 / one, by Machin's formula. Its last few digits are off. */
export function scaledPi(one: bigint): bigint {
  return 16n * arccotangent(5n, one) - 4n * arccotangent(239n, one);
}
