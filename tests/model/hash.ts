/** XOF, H and H0 to H5 (format.md, section 1). */

import { createHash } from 'node:crypto';
import type { Parameters } from './parameters.ts';

export function shake(
  algorithm: Parameters['shake'],
  input: Uint8Array[],
  length: number,
): Uint8Array {
  const sponge = createHash(algorithm, { outputLength: length });
  return new Uint8Array(sponge.update(Buffer.concat(input)).digest());
}

export function xof(set: Parameters, input: Uint8Array[], length: number): Uint8Array {
  return shake(set.shake, input, length);
}

/** `hash(set, 3, x)` is the format's H3(x). */
export function hash(set: Parameters, prefix: number, input: Uint8Array[]): Uint8Array {
  return xof(set, [Uint8Array.of(prefix), ...input], set.digestBytes);
}

/** The format's H, which is not H0. */
export function plainHash(set: Parameters, input: Uint8Array[]): Uint8Array {
  return xof(set, input, set.digestBytes);
}
