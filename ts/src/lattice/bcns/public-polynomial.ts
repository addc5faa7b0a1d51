import { toBytesOfLength } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';
import { POLYNOMIAL_BYTES } from './constants.ts';

const Q = 2 ** 32 - 1;
const LARGEST_NOISE = 51;

/** With an `a` of zeros or of noise, a public key would give its secret away. */
export function toPublicPolynomial(value: unknown): Uint8Array {
  const a = toBytesOfLength(value, 'a', POLYNOMIAL_BYTES);
  const words = new DataView(a.buffer, a.byteOffset, a.length);
  for (let offset = 0; offset < a.length; offset += Uint32Array.BYTES_PER_ELEMENT) {
    const word = words.getUint32(offset, true);
    if (Math.min(word, Q - word) > LARGEST_NOISE) {
      return a;
    }
  }
  throw invalidArgument('a has only small coefficients. It must be uniformly random.');
}
