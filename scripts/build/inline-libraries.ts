import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';
import { writeLicences } from './licences.ts';

const LIBRARY_IMPORT = /from '@(exodus\/bytes|noble\/hashes)\//;

/**
 * These libraries are ES modules only, and ask for Node 20.19. So what a file uses of them is copied
 * into it, in both builds, with their licences beside it.
 */
export function inlineLibraries(root: string): void {
  const esm = join(root, 'dist/esm');
  const importers = readdirSync(esm, { recursive: true, encoding: 'utf8' }).filter(
    (name) => name.endsWith('.js') && LIBRARY_IMPORT.test(readFileSync(join(esm, name), 'utf8')),
  );
  for (const name of importers) {
    const contents = readFileSync(join(esm, name), 'utf8');
    const ownImports = Array.from(contents.matchAll(/from ["']([.#][^"']+)/g), ([, path]) => path);
    const options = {
      absWorkingDir: root,
      stdin: { contents, resolveDir: root },
      external: ownImports,
      bundle: true,
      // This picks the small variants, which use what every runtime has built in.
      platform: 'neutral',
      conditions: ['browser'],
      target: 'es2022',
      preserveSymlinks: true,
      metafile: true,
    } satisfies BuildOptions;
    for (const format of ['esm', 'cjs'] as const) {
      const { metafile } = buildSync({ ...options, format, outfile: `dist/${format}/${name}` });
      writeLicences(root, `dist/${format}/${name.replace(/\.js$/, '')}`, metafile);
    }
  }
}
