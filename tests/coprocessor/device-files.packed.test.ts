import { execFile } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { buildSimulator } from '../../scripts/vhdl/build-simulator.ts';
import { Simulator } from '../../scripts/vhdl/simulator.ts';
import { Folder } from '../command/support/folder.ts';
import { root } from '../packaging/support/project.ts';
import { describeWith } from '../support/prerequisites.ts';
import { serveOverFifos } from './support/fifos.ts';
import { BUILD_MILLISECONDS, SIMULATOR_TOOLS } from './support/tools.ts';

describeWith(SIMULATOR_TOOLS, "the manual's ports over device files", () => {
  const folder = new Folder();
  const runProgram = () =>
    promisify(execFile)(process.execPath, ['over-files.mjs'], {
      cwd: folder.directory,
      timeout: 100_000,
    });

  beforeAll(() => {
    copyFileSync(`${root}/docs/examples/device-files.mjs`, folder.path('device-files.mjs'));
    copyFileSync(`${__dirname}/consumer/over-files.mjs`, folder.path('over-files.mjs'));
  });

  test('create no file that is missing', async () => {
    await expect(runProgram()).rejects.toThrow('ENOENT');
    expect(folder.list()).toEqual(['device-files.mjs', 'over-files.mjs']);
  });

  test(
    'serve two connections in turn, after an answer that nobody read',
    async () => {
      const simulator = new Simulator(buildSimulator({ level: 1, can: 'both' }));
      const fifos = serveOverFifos(simulator, folder.directory);

      simulator.send('pdi', new Uint8Array(16).with(0, 0x11));
      try {
        expect(JSON.parse((await runProgram()).stdout)).toEqual([true, false]);
      } finally {
        await fifos.stop();
      }
    },
    BUILD_MILLISECONDS,
  );
});
