import { allocate, type FreshBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';

/** Fresh bytes from the runtime's secure source. There is no weaker fallback. */
export function randomBytes(length: number): FreshBytes {
  const bytes = allocate(length);
  try {
    crypto.getRandomValues(bytes);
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
