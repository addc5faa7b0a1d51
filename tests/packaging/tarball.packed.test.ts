import { copyFileSync } from 'node:fs';
import { inConsumer, runScript, runTool, tarball, WORKS } from './support/project.ts';

test.each(['import.mjs', 'require.cjs'])('%s signs and verifies', (file) => {
  expect(runScript(file, inConsumer())).toMatchObject(WORKS);
});

test('instanceof works between the ESM and CommonJS builds', () => {
  expect(runScript('mixed-builds.mjs', inConsumer())).toEqual({
    areSeparateCopies: true,
    errorFromImport: 'ERR_INVALID_KEY',
    errorFromRequire: 'ERR_INVALID_KEY',
  });
});

test.each(['import.mjs', 'require.cjs'])('verify/%s verifies', (file) => {
  expect(runScript(`verify/${file}`, inConsumer())).toEqual({ ...WORKS, backend: 'wasm-simd' });
});

test('instanceof works between the root and the verify entry, in either build', () => {
  const codes = runScript('verify/mixed-entries.mjs', inConsumer());
  expect(codes).toEqual(Array(4).fill('ERR_INVALID_KEY'));
});

test('the verify modules are exported as files', () => {
  expect(runScript('verify/wasm-files.cjs', inConsumer())).toEqual([
    { ...WORKS, backend: 'wasm-simd' },
    { ...WORKS, backend: 'wasm-scalar' },
  ]);
});

test('the modules are exported as files', () => {
  expect(runScript('wasm-files.cjs', inConsumer())).toEqual(['wasm-simd', 'wasm-scalar']);
});

test('the root, verify and pool entries load no other package', () => {
  expect(runScript('loaded-packages.cjs', inConsumer())).toEqual(['picnic-pq']);
});

test.each(['node', 'jsdom'])('it works in Jest, with default settings and %s', (environment) => {
  const results = JSON.parse(runTool('jest', ['--json', '--env', environment], inConsumer()));
  expect(results).toMatchObject({ success: true, numPassedTests: 2 });
});

test('its types compile from ESM and from CommonJS', () => {
  const files = ['types.mts', 'types.cts'];
  for (const file of files) {
    copyFileSync(inConsumer('types.ts'), inConsumer(file));
  }
  const options = ['--strict', '--noEmit', '--module', 'node16'];
  expect(runTool('tsc', [...options, ...files], inConsumer())).toBe('');
});

test('publint finds nothing', () => {
  expect(runTool('publint', ['run', '--strict', tarball()], inConsumer())).toContain('All good');
});

test('are-the-types-wrong finds nothing', () => {
  expect(runTool('attw', [tarball()], inConsumer())).toContain('No problems found');
});
