import { toBytesOfLength } from '../arguments/bytes.ts';
import { randomBytes } from '../runtime/random.ts';

/** In bytes. */
export interface KemLengths {
  /** Of the key that `encapsulate` takes. */
  readonly publicKey: number;
  /** Of the key that `decapsulate` takes. */
  readonly secretKey: number;
  /** Of what `encapsulate` gives to be sent. */
  readonly cipherText: number;
  /** Of what both parties end with. */
  readonly sharedSecret: number;
  /** Of `keygen`'s option. */
  readonly seed: number;
  /** Of `encapsulate`'s option. */
  readonly coins: number;
}

/** Runs `use` on the caller's random bytes or else on fresh ones, which are then wiped. */
export function withDraws(
  given: unknown,
  name: string,
  length: number,
  use: (draws: Uint8Array) => void,
): void {
  if (given !== undefined) {
    use(toBytesOfLength(given, name, length));
    return;
  }
  const draws = randomBytes(length);
  try {
    use(draws);
  } finally {
    draws.fill(0);
  }
}
