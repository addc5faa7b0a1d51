/** What one file may cost to read. Each limit counts the whole file, however it is divided. */

import type { PicnicError } from '../errors.ts';
import { invalidFormat } from './refusals.ts';

/** Room for a few dozen of the largest certificates. */
export const MAX_ENCODED_BYTES = 16 * 2 ** 20;
/** More than fit in a file of the smallest Picnic certificates. */
export const MAX_BLOCKS = 1024;
/** The same for a key set in JSON as in PEM. */
export const MAX_SET_KEYS = MAX_BLOCKS;

/**
 * A file may have `least` values, enough for three of the longest names, plus one for every
 * `fileBytes` of its size.
 */
const VALUES = { least: 13_000, fileBytes: 24 };
/** Turning bytes into text costs far more than passing over them. */
const TEXT_BYTES = { least: 96 * 2 ** 10, fileBytes: 8 };

export function beyondLimit(limit: string): PicnicError {
  return invalidFormat(`The input is damaged, or beyond the limit of ${limit}.`);
}

/** Charged before each piece of work, by everything that reads from one file. */
export class Budget {
  #values = VALUES.least;
  #textBytes = TEXT_BYTES.least;

  constructor(fileBytes = 0) {
    this.allowFor(fileBytes);
  }

  /** So the work grows no faster than the file, and no honest file is too large for it. */
  allowFor(fileBytes: number): void {
    this.#values += fileBytes / VALUES.fileBytes;
    this.#textBytes += fileBytes / TEXT_BYTES.fileBytes;
  }

  spendValue(): void {
    if (--this.#values < 0) {
      throw beyondLimit('values for a file of its size');
    }
  }

  /** For text that must be rewritten or parsed at each match, which costs as much as a value. */
  spendMatches(text: string, pattern: RegExp): void {
    for (const _match of text.matchAll(pattern)) {
      this.spendValue();
    }
  }

  spendText(bytes: number): void {
    this.#textBytes -= bytes;
    if (this.#textBytes < 0) {
      throw beyondLimit('names and identifiers for a file of its size');
    }
  }
}
