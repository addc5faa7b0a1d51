/** The rejections in the verifiers, each with its file as it would be without it. */

import { readFileSync } from 'node:fs';
import { filesUnder } from '../../scripts/c/core.ts';

export interface Removal {
  readonly file: string;
  /** `file:line`. */
  readonly place: string;
  readonly changedSource: string;
}

/** How a rejection is written, and what it is replaced by. */
const REPLACEMENTS = {
  'return false;': ';',
  'return PICNIC_MALFORMED_KEY;': ';',
  'return PICNIC_BAD_CONSTANTS;': ';',
  'return equal_bytes(': 'return true || equal_bytes(',
  'return signature.length ==': 'return true || signature.length ==',
  'return padding ==': 'return true || padding ==',
  'return all_match': 'return true || all_match',
  'encoded.length != field_offset(set, fields)': 'false',
  'encoded.data[0] != set->id': 'false',
};

export function readVerifiers(): Map<string, string> {
  const files = filesUnder('core/c/picnic', /\.c$/);
  return new Map(files.map((file) => [file, readFileSync(file, 'utf8')]));
}

/** Throws if a form of rejection is found nowhere, because rewording one must not exempt it. */
export function findRemovals(sources: Map<string, string>): Removal[] {
  return Object.entries(REPLACEMENTS).flatMap(([text, replacement]) => {
    const removals = [...sources].flatMap(([file, source]) =>
      removalsIn(file, source, text, replacement),
    );
    if (removals.length === 0) {
      throw new Error(`No rejection is written as "${text}". Update tests/hardening/removals.ts.`);
    }
    return removals;
  });
}

function removalsIn(file: string, source: string, text: string, replacement: string): Removal[] {
  const removals: Removal[] = [];
  for (let at = source.indexOf(text); at >= 0; at = source.indexOf(text, at + 1)) {
    const before = source.slice(0, at);
    removals.push({
      file,
      place: `${file}:${before.split('\n').length}`,
      changedSource: before + replacement + source.slice(at + text.length),
    });
  }
  return removals;
}
