import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FILE_EXTENSION = /\.(js|ts)$/;
const RELATIVE_IMPORT = /((?:require\(|import\(|from )['"]\.[^'"]+)\.(js|ts)(?=['"])/g;

/**
 * Renames the compiler's .js and .d.ts files to .cjs and .d.cts, along with the imports between
 * them. A nested package.json would mark them too, but would hide the root's `imports` from them.
 */
export function markAsCommonJs(directory: string): void {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });

  for (const name of names.filter((candidate) => FILE_EXTENSION.test(candidate))) {
    const path = join(directory, name);
    const code = readFileSync(path, 'utf8')
      .replace(RELATIVE_IMPORT, '$1.c$2')
      .replaceAll('import.meta.dirname', '__dirname');
    writeFileSync(path.replace(FILE_EXTENSION, '.c$1'), code);
    rmSync(path);
  }
}

/** A .mts file uses `import.meta`, so the compiler keeps it an ES module in the CommonJS build too. */
export function removeEsModules(directory: string): void {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  for (const name of names.filter((candidate) => /\.m[jt]s$/.test(candidate))) {
    rmSync(join(directory, name));
  }
}
