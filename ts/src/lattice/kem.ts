import { toBytesOfLength } from '../arguments/bytes.ts';
import { randomBytes } from '../runtime/random.ts';

/** The lengths of a scheme's keys, messages and random inputs, in bytes. */
export interface KemLengths {
  /** The key that `encapsulate` takes. */
  readonly publicKey: number;
  /** The key that `decapsulate` takes. */
  readonly secretKey: number;
  /** What `encapsulate` gives to send to the key's owner. */
  readonly cipherText: number;
  /** The secret that both parties end with. */
  readonly sharedSecret: number;
  /** The `seed` option of `keygen`. */
  readonly seed: number;
  /** The `coins` option of `encapsulate`. */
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
