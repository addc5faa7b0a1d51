/** The rows of docs/reference/platforms.md that are not browsers. */

import { build } from 'esbuild';
import {
  everyEntryWorks,
  expectCommandToWork,
  FASTEST,
  poolWorks,
} from './support/expectations.ts';
import { describeWithPinned, NODES, OFFLINE, pinned } from './support/pinned.ts';
import { FORMATS_WORK, inConsumer, run, runTool, WORKS } from './support/project.ts';

const DENO = ['run', '--cached-only', '--no-prompt', '--allow-read'];

for (const [title, name, args, backend] of [
  ...NODES.map((node) => [node.title, node.name, [], FASTEST]),
  ['Bun', 'bun', ['--no-install'], FASTEST],
  ['Deno', 'deno', [...DENO, '--allow-ffi'], FASTEST],
  ['Deno without --allow-ffi', 'deno', DENO, 'wasm-simd'],
]) {
  describeWithPinned([name], title, () => {
    test('runs every entry, and exits with the pool left open', () => {
      const command = [...OFFLINE, pinned(name), ...args, 'runtimes/script.mjs'];
      const report = JSON.parse(run('env', command, inConsumer()));
      expect(report).toEqual(everyEntryWorks(backend, 'workers'));
    });

    test('runs calls that overlap, and survives an end in the middle of them', () => {
      const command = [...OFFLINE, pinned(name), ...args, 'runtimes/overlapping.mjs'];
      expect(run('env', command, inConsumer()).trim()).toBe('10'.repeat(10));
    });
  });
}

for (const { title, name } of NODES) {
  describeWithPinned([name], title, () => {
    const runNode = (...args: string[]) => run(pinned(name), args, inConsumer());

    test.each([
      ['require.cjs', { ...WORKS, backend: FASTEST }],
      ['pool/require.cjs', poolWorks('workers')],
      ['formats-require.cjs', FORMATS_WORK],
    ])('runs %s', (script, report) => {
      expect(JSON.parse(runNode(script))).toEqual(report);
    });

    test('runs the command', () => {
      expectCommandToWork((...args) => runNode('node_modules/.bin/picnic-pq', ...args));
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
