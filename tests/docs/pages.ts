/** The project's files and Markdown pages, as the tests of the manual read them. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Folders that tools write. Hidden ones are left out too. */
const NOT_OURS = new Set(['node_modules', 'dist', 'generated', 'target']);

export function read(path: string): string {
  return readFileSync(path, 'utf8');
}

/** Paths from the project's root, where Jest runs. Git is not asked, so that an archive works too. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) {
      return entry.isFile() ? [path] : [];
    }
    const isOurs = !entry.name.startsWith('.') && !NOT_OURS.has(entry.name) && path !== 'build';
    return isOurs ? filesUnder(path) : [];
  });
}

export const pages = filesUnder('.').filter((path) => path.endsWith('.md'));

/** A page's blocks with just this word after the fence. So `js fragment` is not `js`. */
export function examplesOf(page: string, language: string): string[] {
  const blocks = read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'));
  return Array.from(blocks, ([, code]) => code);
}

export function proseOf(page: string): string {
  return read(page).replace(/^```.*?^```/gms, '');
}

export function matchesOf(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, group]) => group);
}
