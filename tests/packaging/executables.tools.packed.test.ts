/** The package inside one executable file, which is run in a folder without node_modules. */

import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWithTool } from '../support/prerequisites.ts';
import { bundle } from './support/bundle.ts';
import { everyEntryWorks, poolWorks } from './support/expectations.ts';
import { describeWithPinned, NODES, OFFLINE, pinned } from './support/pinned.ts';
import { inConsumer, inWorkspace, run, WORKS } from './support/project.ts';

const SEA_FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

let folder: string;
const executable = () => join(folder, 'app');
const runExecutable = (...args: string[]) =>
  JSON.parse(run('env', [...OFFLINE, executable(), ...args], folder));

beforeAll(() => {
  folder = mkdtempSync(inWorkspace('executable-'));
});

// Each executable is over 100 MB.
afterAll(() => rmSync(folder, { recursive: true }));

describeWithPinned(['bun'], 'bun build --compile', () => {
  const WORKER = 'picnic-node-worker.js';

  function compileAndRun(...args: string[]): unknown {
    const command = [pinned('bun'), 'build', '--compile', ...args, '--outfile', executable()];
    run('env', [...OFFLINE, ...command], inConsumer('executables'));
    return runExecutable();
  }

  test.each([
    [['import.mjs'], everyEntryWorks('wasm-simd', 'inline')],
    [['import.mjs', WORKER], everyEntryWorks('wasm-simd', 'workers')],
    [['--bytecode', 'import.mjs'], everyEntryWorks('wasm-simd', 'inline')],
    [['--bytecode', 'import.mjs', WORKER], everyEntryWorks('wasm-simd', 'workers')],
    [['require.cjs'], poolWorks('inline')],
  ])('%j', (args, report) => {
    expect(compileAndRun(...args)).toEqual(report);
  });

  // For CommonJS and bytecode, Bun writes the paths of the machine that builds into the code.
  describeWithTool('cc', 'leaves alone the addon in the folder that it was built in', () => {
    test.each([
      [['--bytecode', '../import.mjs'], { ...WORKS, backend: 'wasm-simd' }],
      [['../require.cjs'], { ...WORKS, backend: 'wasm-simd' }],
      [['require.cjs', WORKER], poolWorks('workers')],
    ])('%j', (args, report) => {
      expect(compileAndRun(...args)).toEqual(report);
    });
  });
});

for (const { title, name } of NODES) {
  describeWithPinned([name, 'postject'], `a single executable of ${title}`, () => {
    beforeAll(async () => {
      const forNode = { platform: 'node', format: 'cjs' } as const;
      const config = {
        main: 'main.cjs',
        output: 'sea.blob',
        assets: { 'picnic-worker': 'picnic-node-worker.cjs' },
      };
      const files = {
        'main.cjs': await bundle('executables/sea.cjs', forNode),
        'picnic-node-worker.cjs': await bundle('picnic-pq/pool/worker', forNode),
        'sea.json': JSON.stringify(config),
      };
      for (const [file, text] of Object.entries(files)) {
        writeFileSync(join(folder, file), text);
      }

      run(pinned(name), ['--experimental-sea-config', 'sea.json'], folder);
      copyFileSync(pinned(name), executable());
      const injection = ['NODE_SEA_BLOB', config.output, '--sentinel-fuse', SEA_FUSE];
      run(pinned('postject'), [executable(), ...injection], folder);
    });

    test('runs every entry, with the pool inline', () => {
      expect(runExecutable('import')).toEqual(everyEntryWorks('wasm-simd', 'inline'));
    });

    test("does not run a worker's script that lies beside it", () => {
      expect(runExecutable('require')).toEqual(poolWorks('inline'));
    });

    test('has workers, given their script as an asset', () => {
      expect(runExecutable('embedded-worker')).toEqual(poolWorks('workers'));
    });
  });
}
