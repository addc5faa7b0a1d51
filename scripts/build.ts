// Builds dist/ from ts/src and the committed modules in wasm/. It needs only Node.
//
// It drives tsc, and not tsdown, because an install from git must build on Node 20. tsdown needs
// Node 22 from 0.22 on. Its 0.21 refuses TypeScript 7 as a peer and, if forced, writes declarations
// only through an experimental option. Try it again when Node 20 is dropped.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bundle } from './build/bundle.ts';
import { bundleCommand } from './build/bundle-command.ts';
import { inlineLibraries } from './build/inline-libraries.ts';
import { inlineModules } from './build/inline-modules.ts';
import { filesUnder } from './c/core.ts';

const TSC = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
const NODE_API = import.meta.resolve('node-api-headers/package.json');
const VAULT_WORKER = 'dist/esm/vault/platform/picnic-vault-worker.js';
const RELATIVE_IMPORT = /((?:require\(|import\(|from )['"]\.[^'"]+)\.(js|ts)(?=['"])/g;

function compile(project: string, outDir: string, ...options: string[]): void {
  const args = [TSC, '--project', project, '--outDir', outDir, ...options];
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

/**
 * Renames the compiler's .js and .d.ts files to .cjs and .d.cts, along with the imports between
 * them. A nested package.json would mark them too, but would hide the root's `imports` from them.
 */
function markAsCommonJs(): void {
  for (const file of filesUnder('dist/cjs', /\.m?[jt]s$/)) {
    // A .mts file uses `import.meta`, so the compiler keeps it an ES module. It is dropped.
    if (/\.[jt]s$/.test(file)) {
      const code = readFileSync(file, 'utf8')
        .replace(RELATIVE_IMPORT, '$1.c$2')
        .replaceAll('import.meta.dirname', '__dirname');
      writeFileSync(file.replace(/[jt]s$/, 'c$&'), code);
    }
    rmSync(file);
  }
}

rmSync('dist', { recursive: true, force: true });
inlineModules();
compile('tsconfig.build.json', 'dist/esm');
// The command is compiled apart, because it has Node's types and is an ES module only.
compile('tsconfig.command.json', 'dist/esm');
// Types were checked above. Here the compiler would refuse `import.meta`, which is replaced next.
const commonJs = ['--noCheck', '--module', 'commonjs', '--moduleResolution', 'bundler'];
compile('tsconfig.build.json', 'dist/cjs', ...commonJs);
await inlineLibraries();
markAsCommonJs();
await bundleCommand();

// Vite's dev server hands a dependency's worker to the browser as it is, so it must be one file.
await bundle(VAULT_WORKER, {
  entryPoints: [VAULT_WORKER],
  allowOverwrite: true,
  format: 'esm',
  // Tools guess the format from the text, and would take this for CommonJS.
  footer: { js: 'export {};' },
});

// With these and a C compiler, an installed package builds its own addon.
await bundle('dist/build-addon.js', {
  entryPoints: ['scripts/build-addon.ts'],
  platform: 'node',
  format: 'esm',
});
cpSync(new URL('include', NODE_API), 'dist/node-api', { recursive: true });
cpSync(new URL('LICENSE', NODE_API), 'dist/node-api/LICENSE');
