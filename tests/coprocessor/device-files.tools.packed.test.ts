import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { buildSimulator, Simulator } from '../../scripts/vhdl/simulator.ts';
import { Folder } from '../command/support/folder.ts';
import { root } from '../packaging/support/project.ts';
import { describeWith } from '../support/prerequisites.ts';
import { serveOverFifos } from './support/fifos.ts';
import { BUILD_MILLISECONDS, SIMULATOR_TOOLS } from './support/tools.ts';

describeWith(SIMULATOR_TOOLS, "the manual's ports over device files", () => {
  const folder = new Folder();
  const runProgram = (cwd = folder.directory) =>
    promisify(execFile)(process.execPath, [folder.path('over-files.mjs')], {
      cwd,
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

  test('refuse an ordinary file, and one file for two ports', async () => {
    const wrong = mkdtempSync(folder.path('wrong-'));
    folder.spawn('mkfifo', [`${wrong}/pdi`]);
    writeFileSync(`${wrong}/sdi`, 'notes');
    await expect(runProgram(wrong)).rejects.toThrow('sdi is neither');
    expect(readFileSync(`${wrong}/sdi`, 'utf8')).toBe('notes');

    const twice = mkdtempSync(folder.path('twice-'));
    folder.spawn('mkfifo', [`${twice}/pdi`]);
    symlinkSync('pdi', `${twice}/sdi`);
    await expect(runProgram(twice)).rejects.toThrow('sdi is given for two ports');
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
