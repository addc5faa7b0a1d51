import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith, findTool } from '../support/prerequisites.ts';
import { bundle } from './support/bundle.ts';
import { everyEntryWorks } from './support/expectations.ts';
import { copyOfPackage, HOST_ADDON, inWorkspace, runScript, WORKS } from './support/project.ts';

const hasGlibc = process.report.getReport().header.glibcVersionRuntime !== undefined;

test('a server that uses every entry runs from one file, without node_modules', async () => {
  const folder = mkdtempSync(inWorkspace('server-'));
  const code = await bundle('runtimes/script.mjs', { platform: 'node' });
  writeFileSync(join(folder, 'server.mjs'), code);
  expect(runScript('server.mjs', folder)).toEqual(everyEntryWorks('wasm-simd', 'inline'));
});

describeWith(
  { name: 'glibc and cc', isPresent: hasGlibc && findTool('cc') !== undefined },
  'an addon that the system cannot link',
  () => {
    // The addon is made to ask for what is not here, so the real loader refuses it as it would there.
    test.each([
      ['an old glibc', /GLIBC_2\./g, 'GLIBC_9.'],
      ['a system without glibc', /libc\.so\.6/g, 'libc.so.0'],
    ])('gives way to WebAssembly in silence, as on %s', (_, needed, missing) => {
      const cwd = copyOfPackage('unlinkable');
      const addon = join(cwd, HOST_ADDON);
      writeFileSync(addon, readFileSync(addon, 'latin1').replace(needed, missing), 'latin1');

      const options = { cwd, encoding: 'utf8' } as const;
      const { stdout, stderr } = spawnSync(process.execPath, ['import.mjs'], options);
      expect([JSON.parse(stdout), stderr]).toEqual([{ ...WORKS, backend: 'wasm-simd' }, '']);
    });
  },
);
