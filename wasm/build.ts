/**
 * Builds the committed modules, or those named. With `--check` it only compares them with a fresh build, and with
 * `--names` it leaves them alone and writes modules with function names to build/wasm, for a
 * profiler.
 */

import { readFileSync } from 'node:fs';
import { backendSource, commonSources, sourcesOf } from '../scripts/c/core.ts';
import { compileWasm } from '../scripts/c/wasm.ts';
import { writeOrCheck } from '../scripts/generated-file.ts';

const SIMD = ['-msimd128', backendSource('simd128')];
const SCALAR = [backendSource('portable')];

const PICNIC = [...commonSources(), 'wasm/signatures.c'];

/** Each is built with SIMD and without. */
const MODULES = {
  picnic: [...PICNIC, 'wasm/sets.c'],
  // Without the exports that sign, the linker drops all that only they reach.
  'picnic-verify': [...PICNIC, 'wasm/sets.c', '-DVERIFY_ONLY'],
  'picnic-lowmc': [...PICNIC, ...sourcesOf('kit'), 'wasm/kit.c', '-DMAX_BLOCK_BYTES=128'],
};

const keepNames = process.argv.includes('--names');

const chosen = process.argv.slice(2).filter((argument) => argument in MODULES);

for (const [name, inputs] of Object.entries(MODULES)) {
  if (chosen.length > 0 && !chosen.includes(name)) {
    continue;
  }
  for (const [variant, flags] of Object.entries({ simd: SIMD, scalar: SCALAR })) {
    const file = `${name}-${variant}.wasm`;
    compileWasm([...flags, ...inputs], `build/wasm/${file}`, { keepNames });
    if (!keepNames) {
      writeOrCheck(`wasm/${file}`, readFileSync(`build/wasm/${file}`));
    }
  }
}
