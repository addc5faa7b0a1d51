import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** Puts into dist/ what an installed package needs, beside a C compiler, to build its addon. */
export function shipAddonBuild(root: string): void {
  buildSync({
    entryPoints: [join(root, 'scripts/build-addon.ts')],
    outfile: join(root, 'dist/build-addon.js'),
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  const headers = dirname(fileURLToPath(import.meta.resolve('node-api-headers/package.json')));
  cpSync(join(headers, 'include'), join(root, 'dist/node-api'), { recursive: true });
  cpSync(join(headers, 'LICENSE'), join(root, 'dist/node-api/LICENSE'));
}
