/** The package among a user's test runner, compiler settings and other dependencies. */

import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith, findTool } from '../support/prerequisites.ts';
import { everyEntryWorks, FASTEST } from './support/expectations.ts';
import {
  createConsumer,
  FORMATS_WORK,
  inConsumer,
  inWorkspace,
  root,
  run,
  runScript,
  runTool,
  tarball,
} from './support/project.ts';

const folder = () => inConsumer('surroundings');
const runNode = (...args: string[]) => JSON.parse(run(process.execPath, args, inConsumer()));

describe('every entry works', () => {
  test.each([
    ['jsdom', {}],
    ['jsdom', { enableGlobally: true, legacyFakeTimers: true }],
    ['node', { enableGlobally: true }],
  ])("in Jest's %s, with the fake timers %j", (testEnvironment, fakeTimers) => {
    const config = {
      testEnvironment,
      fakeTimers,
      testMatch: ['**/in-jest.cjs'],
      testTimeout: 60_000,
    };
    const options = ['--json', '--config', JSON.stringify(config)];
    const report = JSON.parse(runTool('jest', options, folder()));
    expect(report).toMatchObject({ success: true, numPassedTests: 6 });
  });

  test("in Vitest's jsdom", () => {
    const report = JSON.parse(runTool('vitest', ['run', '--reporter', 'json'], folder()));
    expect(report).toMatchObject({ success: true, numPassedTests: 7 });
  });

  test('without the globals that small runtimes lack', () => {
    const report = runNode('--require', './surroundings/bare.cjs', 'runtimes/script.mjs');
    expect(report).toEqual(everyEntryWorks(FASTEST, 'workers'));
  });
});

describeWith({ name: 'cc', isPresent: findTool('cc') !== undefined }, 'with --jitless', () => {
  test('the addon works, and what needs WebAssembly gives a code', () => {
    expect(runNode('--jitless', 'surroundings/without-webassembly.mjs')).toEqual({
      document: 'works',
      verify: 'ERR_BACKEND_UNAVAILABLE',
      lowmc: 'ERR_BACKEND_UNAVAILABLE',
    });
  });
});

describe("every entry's declarations compile, without skipLibCheck,", () => {
  let project: string;

  beforeAll(() => {
    project = mkdtempSync(join(folder(), 'types-'));
    mkdirSync(join(project, 'node_modules/@types'), { recursive: true });
    for (const name of ['jose', '@types/node', 'undici-types']) {
      const path = join('node_modules', name);
      cpSync(join(root, path), join(project, path), { recursive: true });
    }
    const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    const imports = Object.keys(exports)
      .filter((path) => !/\.(wasm|json)$/.test(path))
      .map((path, index) => `export * as entry${index} from 'picnic-pq${path.slice(1)}';\n`);
    for (const file of ['entries.mts', 'entries.cts']) {
      writeFileSync(join(project, file), imports.join(''));
    }
  });

  test.each([
    ["with Node's types alone", 'node-types', ['--lib', 'es2022', '--types', 'node']],
    ["with the DOM's alone", 'dom-types', ['--lib', 'es2022,dom']],
  ])('%s', (_, usage, settings) => {
    cpSync(join(folder(), `${usage}.ts`), join(project, `${usage}.mts`));
    const options = ['--strict', '--noEmit', '--module', 'node16', ...settings];
    const files = ['entries.mts', 'entries.cts', `${usage}.mts`];
    expect(runTool('tsc', [...options, ...files], project)).toBe('');
  });
});

test('it works in an app that pins an old @peculiar/asn1-schema', () => {
  const app = inWorkspace('pinning');
  createConsumer(app, '@peculiar/asn1-schema@2.3.8', tarball());
  expect(runScript('formats-import.mjs', app)).toMatchObject(FORMATS_WORK);
  expect(run('node_modules/.bin/picnic-pq', ['--help'], app)).toMatch(/Usage/);
});
