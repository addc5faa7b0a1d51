/** The C core's sources, and the flags that every build of it shares. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const CORE = 'core/c';

export const CORE_FLAGS = [
  '-std=c11',
  `-I${CORE}`,
  '-Werror',
  '-Wall',
  '-Wextra',
  '-Wpedantic',
  '-Wconversion',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
];

/** Sorted, because the order of the inputs decides the bytes of the output. */
export function filesUnder(directory: string, pattern: RegExp): string[] {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => pattern.test(file))
    .map((file) => join(directory, file))
    .sort();
}

export function sourcesOf(...folders: string[]): string[] {
  return folders.flatMap((folder) => filesUnder(join(CORE, folder), /\.c$/));
}

/** What Picnic needs, but for a backend. */
export function commonSources(): string[] {
  return sourcesOf('base', 'hash', 'lowmc', 'picnic');
}

/** What the lattice schemes add to `base` and `hash`, but for a backend. */
export function latticeSources(): string[] {
  const backends = new Set(sourcesOf('lattice/backend'));
  return sourcesOf('lattice').filter((source) => !backends.has(source));
}

export function backendSource(name: string): string {
  return join(CORE, 'backend', `${name}.c`);
}

/** NAME.c, and any NAME_PART.c. */
export function backendSourcesWithParts(name: string): string[] {
  return filesUnder(join(CORE, 'backend'), new RegExp(`^${name}(_\\w+)?\\.c$`));
}

export function latticeBackendSource(name: string): string {
  return join(CORE, 'lattice/backend', `${name}.c`);
}
