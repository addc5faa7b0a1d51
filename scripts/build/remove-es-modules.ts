import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** A .mts file uses `import.meta`, so the compiler keeps it an ES module in the CommonJS build too. */
export function removeEsModules(directory: string): void {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  for (const name of names.filter((candidate) => /\.m[jt]s$/.test(candidate))) {
    rmSync(join(directory, name));
  }
}
