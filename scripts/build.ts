// Builds dist/ from ts/src and the committed modules in wasm/. It needs only Node.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inlineModules } from './build/inline-modules.ts';
import { markAsCommonJs } from './build/mark-commonjs.ts';
import { removeEsModules } from './build/remove-es-modules.ts';
import { shipAddonBuild } from './build/ship-addon-build.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const compiler = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

function compile(...options: string[]): void {
  execFileSync(process.execPath, [compiler, '--project', 'tsconfig.build.json', ...options], {
    cwd: root,
    stdio: 'inherit',
  });
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
inlineModules(root);
compile('--outDir', 'dist/esm');
// Types were checked above. Here the compiler would refuse `import.meta`, which is replaced next.
compile(
  '--outDir',
  'dist/cjs',
  '--noCheck',
  '--module',
  'commonjs',
  '--moduleResolution',
  'bundler',
);
removeEsModules(join(root, 'dist/cjs'));
markAsCommonJs(join(root, 'dist/cjs'));
shipAddonBuild(root);
