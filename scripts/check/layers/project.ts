/** The sources that the layer order governs. Paths start at the root, and use slashes. */

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** An entry of `exports` or `imports`: a file, or further entries by condition. */
export type Target = string | null | { [condition: string]: Target };

interface Manifest {
  readonly name: string;
  readonly exports?: Record<string, Target>;
  readonly imports?: Record<string, Target>;
}

export interface Project {
  readonly manifest: Manifest;
  /** The text of each file. */
  readonly sources: Map<string, string>;
}

export const C_FILE = /\.[ch]$/;
const SCRIPT_FILE = /\.([cm]?[jt]s|tsx)$/;

const GOVERNED = { core: C_FILE, wasm: C_FILE, 'ts/src': SCRIPT_FILE, demo: SCRIPT_FILE };

/** The build writes these, so a checkout may lack them. Ours import only from the engine. */
export function isBuildProduct(path: string): boolean {
  return /^(ts\/src\/generated|demo\/(dist|node_modules))(\/|$)/.test(path);
}

export function readProject(root: string): Project {
  const read = (file: string): string => readFileSync(join(root, file), 'utf8');
  const files = Object.entries(GOVERNED).flatMap(([folder, pattern]) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .map((file) => posix.join(folder, ...file.split(sep)))
      .filter((file) => pattern.test(file) && !isBuildProduct(file)),
  );
  return {
    manifest: JSON.parse(read('package.json')),
    sources: new Map(files.sort().map((file) => [file, read(file)])),
  };
}
