/** The rows of docs/reference/platforms.md that are not browsers. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describeWith } from '../support/prerequisites.ts';
import { findTool } from '../support/tools.ts';
import { everyEntryWorks } from './support/entries.ts';
import { inConsumer, root, run, runTool } from './support/project.ts';

// Packing builds the addon only if there is a compiler.
const FASTEST = findTool('cc') ? expect.stringMatching(/^native-/) : 'wasm-simd';

// Neither Bun nor Deno is to fetch anything, or to report to its makers.
const OFFLINE = ['DO_NOT_TRACK=1', 'DENO_NO_UPDATE_CHECK=1'];
const DENO = ['run', '--cached-only', '--no-prompt', '--allow-read'];

for (const [title, name, args, backend] of [
  ['Node 20', 'node-20', [], FASTEST],
  ['Node 24', 'node-24', [], FASTEST],
  ['Bun', 'bun', ['--no-install'], FASTEST],
  ['Deno', 'deno', [...DENO, '--allow-ffi'], FASTEST],
  ['Deno without --allow-ffi', 'deno', DENO, 'wasm-simd'],
]) {
  const program = join(root, '.toolchain/runtimes', name);
  const prerequisite = {
    name: `${name} from scripts/install-toolchain.sh`,
    isPresent: existsSync(program),
  };

  describeWith(prerequisite, title, () => {
    test('runs every entry, and exits with the pool left open', () => {
      const command = [...OFFLINE, program, ...args, 'runtimes/script.mjs'];
      const report = JSON.parse(run('env', command, inConsumer()));
      expect(report).toEqual(everyEntryWorks(backend, 'workers'));
    });
  });
}

test('workerd runs every entry, without its Node compatibility flag', async () => {
  // As Wrangler does: an imported .wasm file becomes a module beside the script.
  await build({
    absWorkingDir: inConsumer('runtimes'),
    entryPoints: ['workerd.mjs'],
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
    bundle: true,
    format: 'esm',
    outdir: 'bundle',
  });
  const report = JSON.parse(runTool('workerd', ['test', 'workerd.capnp'], inConsumer('runtimes')));
  expect(report).toEqual(everyEntryWorks('wasm-simd', 'inline'));
});
