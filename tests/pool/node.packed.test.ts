import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundle } from '../packaging/support/bundle.ts';
import { poolWorks, SURVIVES_DEATH } from '../packaging/support/expectations.ts';
import { inConsumer, inWorkspace, run, runScript, runTool } from '../packaging/support/project.ts';

const node = (...args: string[]) => JSON.parse(run(process.execPath, args, inConsumer()));

test.each(['import.mjs', 'require.cjs'])('%s uses workers, and exits without close()', (file) => {
  expect(node(`pool/${file}`)).toEqual(poolWorks('workers'));
});

test('a pool that is never used lets the process exit', () => {
  expect(node('pool/unused.mjs')).toBe('workers');
});

test("workers start whatever the process's flags", () => {
  const report = node('--input-type=module', '--eval', "import './pool/import.mjs'");
  expect(report).toEqual(poolWorks('workers'));
});

test('every backend runs in workers while the main thread uses the fastest', () => {
  const backends = node('--print', "JSON.stringify(require('picnic-pq').availableBackends())");
  const expected = Object.fromEntries(backends.map((name) => [name, poolWorks('workers')]));
  expect(node('pool/backends.mjs')).toEqual(expected);
});

test.each(['process.exit(0)', 'throw new Error()'])(
  'a worker that dies of %s is replaced',
  (death) => {
    expect(node('pool/dying-worker.mjs', death)).toEqual(SURVIVES_DEATH);
  },
);

test.each([
  ['pool/import.mjs', 'esm', 'server.mjs'],
  ['pool/import.mjs', 'cjs', 'server.cjs'],
  ['pool/require.cjs', 'cjs', 'server.cjs'],
])('a server bundled from %s into one %s file runs inline', async (entry, format, name) => {
  const file = join(mkdtempSync(inWorkspace('pool-server-')), name);
  writeFileSync(file, await bundle(entry, { platform: 'node', format }));
  expect(runScript(basename(file), join(file, '..'))).toEqual(poolWorks('inline'));
});

test('its types compile from ESM and from CommonJS', () => {
  const files = ['pool/types.mts', 'pool/types.cts'];
  for (const file of files) {
    copyFileSync(inConsumer('pool/types.ts'), inConsumer(file));
  }
  const options = ['--strict', '--noEmit', '--module', 'node16', '--target', 'es2022'];
  expect(runTool('tsc', [...options, ...files], inConsumer())).toBe('');
});
