/** Rollup's bundles, which must build without a warning and run without node_modules. */

import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inlinedModules } from './support/bundle.ts';
import { everyEntryWorks, poolWorks } from './support/expectations.ts';
import { describeWithPinned, pinned } from './support/pinned.ts';
import { inConsumer, inWorkspace, run, runScript } from './support/project.ts';

const FOR_NODE = 'node-resolve={exportConditions:["node"]}';
const FOR_BROWSERS = 'node-resolve={browser:true}';
const WORKER = 'picnic-node-worker=picnic-pq/pool/worker';

/** Bundles programs of the consumer, and returns the folder that has the output. */
function rollup(resolver: string, format: 'es' | 'cjs', ...args: string[]): string {
  const folder = mkdtempSync(inWorkspace('rollup-'));
  const type = format === 'es' ? 'module' : 'commonjs';
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type }));

  const plugins = ['./rollup-json.mjs', resolver, 'commonjs'].flatMap((name) => ['--plugin', name]);
  const output = ['--format', format, '--dir', folder];
  run(pinned('rollup'), [...args, ...plugins, ...output, '--failAfterWarnings'], inConsumer());
  return folder;
}

describeWithPinned(['rollup'], 'Rollup', () => {
  describe.each(['es', 'cjs'] as const)('a server in the format %s', (format) => {
    test("runs every entry, and has workers given the worker's script", () => {
      const folder = rollup(FOR_NODE, format, 'app=runtimes/without-await.mjs', WORKER);
      expect(runScript('app.js', folder)).toEqual(everyEntryWorks('wasm-simd', 'workers'));
    });

    test('runs the CommonJS build, with the pool inline', () => {
      const folder = rollup(FOR_NODE, format, 'app=pool/require.cjs');
      expect(runScript('app.js', folder)).toEqual(poolWorks('inline'));
    });
  });

  test("a bundle for browsers has nothing of Node's, and runs every entry", () => {
    const browserOnly = ['vault=picnic-pq/vault', 'gpu=picnic-pq/lattice/gpu'];
    const workers = ['pool=picnic-pq/pool/worker', 'keeper=picnic-pq/vault/worker'];
    const folder = rollup(
      FOR_BROWSERS,
      'es',
      'app=runtimes/script.mjs',
      ...browserOnly,
      ...workers,
    );
    const code = readdirSync(folder)
      .map((file) => readFileSync(join(folder, file), 'utf8'))
      .join('\n');

    expect(code).not.toMatch(/(from|import) ?\(?['"]node:/);
    expect(inlinedModules(code)).toEqual(['simd', 'verify-simd']);
    // Node has no Web Worker.
    expect(runScript('app.js', folder)).toEqual(everyEntryWorks('wasm-simd', 'inline'));
  });
});
