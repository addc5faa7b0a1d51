import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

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
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(packages)].sort().flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder}\n\n${readFileSync(join(root, folder, file), 'utf8')}`),
  );
  writeFileSync(join(root, `${WORKER}.LICENSE.txt`), notices.join('\n\n'));
}
