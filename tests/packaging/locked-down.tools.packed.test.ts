/** The package in each Node, with what a careful user forbids. */

import { readFileSync, writeFileSync } from 'node:fs';
import { everyEntryWorks, expectCommandToWork, FASTEST } from './support/expectations.ts';
import { describeWithPinned, NODES, pinned } from './support/pinned.ts';
import { inConsumer, inWorkspace, run } from './support/project.ts';

const NO_EVAL = '--disallow-code-generation-from-strings';
const WITH_SES = ['--require', require.resolve('ses')];

for (const { title, name, permissionFlag } of NODES) {
  describeWithPinned([name], `every entry works in ${title}`, () => {
    const runNode = (...args: string[]) => JSON.parse(run(pinned(name), args, inConsumer()));

    test.each([
      [['--frozen-intrinsics'], FASTEST],
      [['--disable-proto=throw', NO_EVAL], FASTEST],
      [['--no-addons'], 'wasm-simd'],
    ])('with %j', (flags, backend) => {
      expect(runNode(...flags, 'runtimes/script.mjs')).toEqual(everyEntryWorks(backend, 'workers'));
    });

    test.each([
      [[], 'wasm-simd', 'inline'],
      [['--allow-worker'], 'wasm-simd', 'workers'],
      [['--allow-worker', '--allow-addons'], FASTEST, 'workers'],
    ])('with permission to read the project, and %j', (grants, backend, mode) => {
      const flags = [permissionFlag, `--allow-fs-read=${inConsumer()}`, ...grants];
      expect(runNode(...flags, 'runtimes/script.mjs')).toEqual(everyEntryWorks(backend, mode));
    });

    test('and so does the command, with permission to read and write', () => {
      const grants = ['read', 'write'].map((access) => `--allow-fs-${access}=${inWorkspace()}`);
      const main = 'node_modules/picnic-pq/dist/cjs/command/main.cjs';
      const runCommand = (...args: string[]) =>
        run(pinned(name), [permissionFlag, ...grants, main, ...args], inConsumer());
      expectCommandToWork(runCommand);

      const key = inWorkspace(`rewritten-by-${name}`);
      writeFileSync(`${key}.txt`, 'sesame');
      runCommand('keygen', '--out', key);
      runCommand('key', 'passphrase', `${key}.key`, '--new-passphrase-file', `${key}.txt`);
      expect(readFileSync(`${key}.key`, 'utf8')).toContain('ENCRYPTED');
    });

    test.each([
      ['before', ['--require', './surroundings/lockdown.cjs', 'runtimes/script.mjs']],
      ['after', ['surroundings/late-lockdown.mjs']],
    ])("with SES's lockdown() %s the package is loaded", (_, args) => {
      expect(runNode(...WITH_SES, ...args)).toEqual(everyEntryWorks(FASTEST, 'workers'));
    });
  });
}
