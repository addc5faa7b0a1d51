/** What a C file includes of ours, on any target: every branch of an `#if` counts. */

import { posix } from 'node:path';
import type { Import, Project } from './project.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<])(.+?)[">]/gm;
const INCLUDE_PATH = 'core/c';

export function includesOf(file: string, text: string, { sources }: Project): Import[] {
  return [...text.matchAll(INCLUDE)].flatMap(([, delimiter, specifier]) => {
    const isQuoted = delimiter === '"';
    const folders = isQuoted ? [posix.dirname(file), INCLUDE_PATH] : [INCLUDE_PATH];
    const found = folders
      .map((folder) => posix.join(folder, specifier))
      .find((path) => sources.has(path));
    if (found) {
      return [{ specifier, files: [found] }];
    }
    const isSystemHeader = !isQuoted;
    return isSystemHeader ? [] : [{ specifier, files: [] }];
  });
}
