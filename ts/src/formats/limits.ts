/** What one file may cost to read. Each limit counts the whole file, however it is divided. */

import type { PicnicError } from '../errors.ts';
import { invalidFormat } from './failures.ts';

/** Room for a few dozen of the largest certificates. */
export const MAX_ENCODED_BYTES = 16 * 2 ** 20;
export const MAX_BLOCKS = 4096;

const MAX_VALUES = 250_000;
/** Turning bytes into text costs far more than passing over them. */
const MAX_TEXT_BYTES = 2 ** 19;

export function beyondLimit(limit: string): PicnicError {
  return invalidFormat(`The input is damaged, or beyond the limit of ${limit}.`);
}

/** Charged before each piece of work, by everything that reads from one file. */
export class Budget {
  #values = 0;
  #textBytes = 0;

  spendValue(): void {
    if (++this.#values > MAX_VALUES) {
      throw beyondLimit(`${MAX_VALUES} values`);
    }
  }

  /** For text that must be rewritten or parsed at each match, which costs as much as a value. */
  spendMatches(text: string, pattern: RegExp): void {
    for (const _match of text.matchAll(pattern)) {
      this.spendValue();
    }
  }

  spendText(bytes: number): void {
    this.#textBytes += bytes;
    if (this.#textBytes > MAX_TEXT_BYTES) {
      throw beyondLimit(`${MAX_TEXT_BYTES / 2 ** 10} KiB of names and identifiers`);
    }
  }
}
