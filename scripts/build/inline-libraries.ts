import { readFileSync } from 'node:fs';
import { filesUnder } from '../c/core.ts';
import { bundle } from './bundle.ts';

const LIBRARY_IMPORT = /from '@(exodus\/bytes|noble\/hashes)\//;
const OWN_IMPORT = /from ["']([.#][^"']+)/g;

/**
 * These libraries are ES modules only, and ask for Node 20.19. So what a file uses of them is copied
 * into it, in both builds, with their licences beside it.
 */
export async function inlineLibraries(): Promise<void> {
  const read = (file: string): string => readFileSync(file, 'utf8');
  for (const file of filesUnder('dist/esm', /\.js$/).filter((js) =>
    LIBRARY_IMPORT.test(read(js)),
  )) {
    const contents = read(file);
    for (const format of ['esm', 'cjs'] as const) {
      await bundle(file.replace('esm', format), {
        stdin: { contents, resolveDir: '.' },
        external: Array.from(contents.matchAll(OWN_IMPORT), ([, path]) => path),
        format,
        // This picks the small variants, which use what every runtime has built in.
        platform: 'neutral',
        conditions: ['browser'],
        target: 'es2022',
      });
    }
  }
}
