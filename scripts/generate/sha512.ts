/** Generates SHA-512's initial state and round constants (FIPS 180-4, sections 5.3.5 and 4.2.3). */

import { checkPrimeSync } from 'node:crypto';
import { NOTICE, writeOrCheck } from './generated-file.ts';

/** The first 64 bits after the point of a prime's root, in little-endian hex. */
function fractionOfRoot(prime: bigint, degree: bigint): string {
  const power = prime << (64n * degree);
  // Newton's method, from above: every root is below 8.
  let root = 8n << 64n;
  while (root ** degree > power) {
    root = ((degree - 1n) * root + power / root ** (degree - 1n)) / degree;
  }
  const word = Buffer.alloc(8);
  word.writeBigUInt64LE(BigInt.asUintN(64, root));
  return word.toString('hex');
}

const primes = Array.from({ length: 410 }, (_, n) => BigInt(n)).filter((n) => checkPrimeSync(n));
const state = primes.slice(0, 8).map((prime) => fractionOfRoot(prime, 2n));
const constants = primes.map((prime) => fractionOfRoot(prime, 3n));
const lines = [...state.reverse(), ...constants].join('').match(/.{1,80}/g) ?? [];

writeOrCheck(
  'ts/src/formats/platform/sha512-constants.generated.ts',
  `// ${NOTICE}

/** As wasm/sha512.c takes it: the state from h to a, and then the 80 round constants. */
export const INITIAL_STATE: string =
  '${lines.join("' +\n  '")}';
`,
);
