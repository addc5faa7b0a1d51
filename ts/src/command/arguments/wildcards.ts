/**
 * Neither cmd.exe nor PowerShell expands `*.pdf` for a program. No name on Windows can hold `*` or
 * `?`, and any can hold the brackets and braces that a glob library would read as syntax.
 */

import { existsSync, readdirSync } from 'node:fs';
import { join, parse, sep } from 'node:path';
import { cannot, hasSystemCode } from '../failure.ts';

const WILDCARD = /[*?]/;

/** As in a POSIX shell, a pattern that matches nothing stays, and is then a file that is missing. */
export function expandPattern(pattern: string): string[] {
  // The question mark in the root of a long path, \\?\C:\, is no wildcard.
  const { root } = parse(pattern);
  const rest = pattern.slice(root.length);
  if (!WILDCARD.test(rest)) {
    return [pattern];
  }
  const matches = rest
    .replaceAll(sep, '/')
    .split('/')
    .reduce((folders, part) => folders.flatMap((folder) => matchesIn(folder, part)), [root])
    .filter(existsSync);
  return matches.length > 0 ? matches : [pattern];
}

function matchesIn(folder: string, part: string): string[] {
  const names = WILDCARD.test(part) ? namesIn(folder).filter(matcherFor(part)).sort() : [part];
  const paths = names.map((name) => (isBareDrive(folder) ? folder + name : join(folder, name)));
  // A file of that name is not standard input.
  return paths.map((path) => (path === '-' ? `.${sep}-` : path));
}

/** `D:` is that drive's current folder, and `D:\` its root. */
function isBareDrive(folder: string): boolean {
  return /^[a-z]:$/i.test(folder);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder || '.');
  } catch (error) {
    if (hasSystemCode(error, 'ENOENT', 'ENOTDIR')) {
      return [];
    }
    // Passing over a folder would let "all valid" cover fewer files than were asked for.
    throw cannot(`list ${folder || '.'}`, error);
  }
}

function matcherFor(part: string): (name: string) => boolean {
  // On Windows, *.* has always meant every file, with an extension or without.
  const source = (part === '*.*' ? '*' : part)
    .replace(/[$()+.[\]^{|}\\]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  const expression = new RegExp(`^${source}$`, 'isu');
  return (name) => expression.test(name);
}
