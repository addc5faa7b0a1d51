import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const IMPORT_FOR_EFFECT = /^import ['"].+\n/gm;

/**
 * Drops the imports that are made only for their effect, which the compiler keeps. They would
 * bring in the ASN.1 library's declarations, and those do not compile as CommonJS.
 */
export function trimDeclarations(directory: string): void {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });

  for (const name of names.filter((candidate) => candidate.endsWith('.d.ts'))) {
    const path = join(directory, name);
    writeFileSync(path, readFileSync(path, 'utf8').replace(IMPORT_FOR_EFFECT, ''));
  }
}
