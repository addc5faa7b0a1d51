import { mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { bundle, inlinedModules } from './support/bundle.ts';
import { inConsumer, inWorkspace, runScript, runTool, WORKS } from './support/project.ts';

test.each([
  ['import.mjs', 'esm'],
  ['require.cjs', 'cjs'],
])('a server bundled from %s runs without node_modules', async (entry, format) => {
  const code = await bundle(entry, { platform: 'node', format });
  const directory = mkdtempSync(inWorkspace('server-'));
  writeFileSync(join(directory, entry), code);

  expect(runScript(entry, directory)).toEqual({ ...WORKS, backend: 'wasm-simd' });
  expect(inlinedModules(code)).toEqual(['simd', 'scalar']);
});

test.each(['import.mjs', 'require.cjs'])(
  'a browser bundle of %s has only the SIMD module',
  async (entry) => {
    expect(inlinedModules(await bundle(entry))).toEqual(['simd']);
  },
);

test('a bundle that only reads keys has no module', async () => {
  writeFileSync(inConsumer('read-keys.mjs'), "export { parameterSetOf } from 'picnic-pq';");
  expect(inlinedModules(await bundle('read-keys.mjs'))).toEqual([]);
});

test('a server bundled from the verify entry has the verify modules and no addon', async () => {
  const code = await bundle('verify/import.mjs', { platform: 'node' });
  const directory = mkdtempSync(inWorkspace('server-'));
  writeFileSync(join(directory, 'server.mjs'), code);

  expect(runScript('server.mjs', directory)).toEqual({ ...WORKS, backend: 'wasm-simd' });
  expect(inlinedModules(code)).toEqual(['verify-simd', 'verify-scalar']);
  expect(code).not.toContain('dlopen');
});

test.each(['verify/import.mjs', 'verify/require.cjs'])(
  'a browser bundle of %s has only the SIMD verify module, and no signing code',
  async (entry) => {
    const code = await bundle(entry);
    expect(inlinedModules(code)).toEqual(['verify-simd']);
    expect(code).not.toMatch(/entropy_buffer|getRandomValues/);
  },
);

test.each(['.', 'verify'])(
  'workerd, which compiles no bytes, gets the module of %s as a file',
  async (directory) => {
    // As Wrangler does: an imported .wasm file becomes a module beside the script.
    const wasmBesideScript: Plugin = {
      name: 'wasm-beside-script',
      setup(build) {
        build.onResolve({ filter: /\.wasm$/ }, ({ path, resolveDir }) => {
          expect(join(resolveDir, path)).toBe(
            inConsumer('node_modules/picnic-pq/wasm', basename(path)),
          );
          return { path: `./${basename(path)}`, external: true };
        });
      },
    };
    const options = { conditions: ['workerd', 'worker', 'browser'], plugins: [wasmBesideScript] };
    const code = await bundle(`${directory}/workerd.mjs`, options);
    writeFileSync(inConsumer('workerd.bundle.js'), code);

    const report = JSON.parse(runTool('workerd', ['test', 'workerd.capnp'], inConsumer()));
    expect(report).toEqual({ ...WORKS, backend: 'wasm-simd' });
    expect(inlinedModules(code)).toEqual([]);
  },
);
