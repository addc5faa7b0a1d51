/** What the hostile files share. */

import { bytes, CERTIFICATE, edited } from '../der.ts';
import type { Genuine } from './readers.ts';

export const MIB = 2 ** 20;
/** Just within the limit on a file. */
export const FULL = 16 * MIB - 2 ** 17;

export interface Hostile {
  readonly name: string;
  make(genuine: Genuine): Uint8Array | string;
  /** What the first reader after `identify` says, if it refuses the file. */
  readonly refusal?: RegExp;
}

export const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

/** The same certificate, for another key. */
export const rekeyed = (der: Uint8Array, at: number) =>
  edited(der, CERTIFICATE.key, (key) =>
    bytes(key)
      .fill(at % 256, 25, 26)
      .fill(at >> 8, 26, 27),
  );
