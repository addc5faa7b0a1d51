import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { bundle } from './support/bundle.ts';
import { inConsumer, inWorkspace, root, runScript, runTool, WORKS } from './support/project.ts';

function inlinedModules(code: string): string[] {
  return ['simd', 'scalar'].filter((build) =>
    code.includes(readFileSync(join(root, `wasm/picnic-${build}.wasm`), 'base64')),
  );
}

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

test('workerd, which compiles no bytes, gets the module as a file', async () => {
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
  const code = await bundle('workerd.mjs', options);
  writeFileSync(inConsumer('workerd.bundle.js'), code);

  const report = JSON.parse(runTool('workerd', ['test', 'workerd.capnp'], inConsumer()));
  expect(report).toEqual({ ...WORKS, backend: 'wasm-simd' });
  expect(inlinedModules(code)).toEqual([]);
});
