import { allocate, toBytesOfLength } from '../arguments/bytes.ts';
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

/** The most that `crypto.getRandomValues` gives at once. */
const MAX_DRAW_BYTES = 65536;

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
  const draws = length <= MAX_DRAW_BYTES ? randomBytes(length) : manyRandomBytes(length);
  try {
    use(draws);
  } finally {
    draws.fill(0);
  }
}

/** If the source fails part-way, what it gave was never used and so is no secret. */
function manyRandomBytes(length: number): Uint8Array {
  const draws = allocate(length);
  for (let start = 0; start < length; start += MAX_DRAW_BYTES) {
    const piece = randomBytes(Math.min(MAX_DRAW_BYTES, length - start));
    draws.set(piece, start);
    piece.fill(0);
  }
  return draws;
}
