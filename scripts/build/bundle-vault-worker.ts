import { buildSync } from 'esbuild';
import { writeLicences } from './licences.ts';

const WORKER = 'dist/esm/vault/platform/picnic-vault-worker.js';

/**
 * Vite's dev server hands a dependency's worker to the browser as it is, and one library under
 * ours is CommonJS. So the worker is shipped as one file, with those libraries' licences beside it.
 */
export function bundleVaultWorker(root: string): void {
  const { metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [WORKER],
    outfile: WORKER,
    allowOverwrite: true,
    bundle: true,
    format: 'esm',
    // Tools guess the format from the text, and would take this for CommonJS.
    footer: { js: 'export {};' },
    preserveSymlinks: true,
    // The project's tsconfig.json would point the package's private imports at Node's sources.
    tsconfigRaw: {},
    metafile: true,
  });
  writeLicences(root, WORKER, metafile);
}
