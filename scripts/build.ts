// Builds dist/ from ts/src and the committed modules in wasm/. It needs only Node.
//
// It drives tsc, and not tsdown, because an install from git must build on Node 20. tsdown needs
// Node 22 from 0.22 on. Its 0.21 refuses TypeScript 7 as a peer and, if forced, writes declarations
// only through an experimental option. Try it again when Node 20 is dropped.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleCommand } from './build/bundle-command.ts';
import { bundleVaultWorker } from './build/bundle-vault-worker.ts';
import { inlineLibraries } from './build/inline-libraries.ts';
import { inlineModules, inlineVersion } from './build/inline-modules.ts';
import { markAsCommonJs, removeEsModules } from './build/mark-commonjs.ts';
import { shipAddonBuild } from './build/ship-addon-build.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const compiler = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

function compile(project: string, ...options: string[]): void {
  execFileSync(process.execPath, [compiler, '--project', project, ...options], {
    cwd: root,
    stdio: 'inherit',
  });
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
inlineModules(root);
inlineVersion(root);
compile('tsconfig.build.json', '--outDir', 'dist/esm');
// The command is compiled apart, because it has Node's types and is an ES module only.
compile('tsconfig.command.json', '--outDir', 'dist/esm');
// Types were checked above. Here the compiler would refuse `import.meta`, which is replaced next.
compile(
  'tsconfig.build.json',
  '--outDir',
  'dist/cjs',
  '--noCheck',
  '--module',
  'commonjs',
  '--moduleResolution',
  'bundler',
);
removeEsModules(join(root, 'dist/cjs'));
inlineLibraries(root);
markAsCommonJs(join(root, 'dist/cjs'));
await bundleCommand(root);
bundleVaultWorker(root);
shipAddonBuild(root);
