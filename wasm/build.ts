/**
 * Builds the committed modules. With `--check` it only compares them with a fresh build, and with
 * `--names` it leaves them alone and writes modules with function names to build/wasm, for a
 * profiler.
 */

import { readFileSync } from 'node:fs';
import { backendSource, commonSources } from '../scripts/c/core.ts';
import { compileWasm } from '../scripts/c/wasm.ts';
import { writeOrCheck } from '../scripts/generated-file.ts';

const SIMD = ['-msimd128', backendSource('simd128')];
const SCALAR = [backendSource('portable')];

// Without the exports that sign, the linker drops all that only they reach.
const MODULES = [
  { file: 'picnic-simd.wasm', flags: SIMD },
  { file: 'picnic-scalar.wasm', flags: SCALAR },
  { file: 'picnic-verify-simd.wasm', flags: [...SIMD, '-DVERIFY_ONLY'] },
  { file: 'picnic-verify-scalar.wasm', flags: [...SCALAR, '-DVERIFY_ONLY'] },
];

const keepNames = process.argv.includes('--names');

for (const { file, flags } of MODULES) {
  const built = `build/wasm/${file}`;
  compileWasm([...flags, ...commonSources(), 'wasm/exports.c'], built, { keepNames });
  if (!keepNames) {
    writeOrCheck(`wasm/${file}`, readFileSync(built));
  }
}
