import { allocate, type FreshBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';

/** The most that `crypto.getRandomValues` gives at once. */
const MAX_DRAW_BYTES = 65536;

/** Fresh bytes from the runtime's secure source. There is no weaker fallback. */
export function randomBytes(length: number): FreshBytes {
  const bytes = allocate(length);
  try {
    for (let at = 0; at < length; at += MAX_DRAW_BYTES) {
      const piece = length > MAX_DRAW_BYTES ? bytes.subarray(at, at + MAX_DRAW_BYTES) : bytes;
      crypto.getRandomValues(piece);
    }
  } catch (cause) {
    bytes.fill(0);
    throw new PicnicError(
      'ERR_NO_RANDOMNESS',
      'crypto.getRandomValues is missing or failed. Provide it, or pass your own random bytes.',
      { cause },
    );
  }
  return bytes;
}
