/**
 * Builds the committed modules. With `--check` it only compares them with a fresh build, and with
 * `--names` it leaves them alone and writes modules with function names to build/wasm, for a
 * profiler.
 */

import { mkdirSync, readFileSync } from 'node:fs';
import { backendSource, CORE_FLAGS, commonSources } from '../scripts/c/core.ts';
import { emscriptenFlags, runTool } from '../scripts/c/toolchain.ts';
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

// Emscripten's Clang is called directly, because emcc would link a C library and its start-up
// code. The core needs neither: memcpy and memset are WebAssembly instructions.
const COMPILE_FLAGS = [
  ...emscriptenFlags(),
  ...CORE_FLAGS,
  '-Os',
  '-flto',
  '-nostdlib',
  '--no-wasm-opt',
  '-Wl,--no-entry',
  // With the stack first, an overflow traps instead of overwriting the data.
  '-Wl,--stack-first,-z,stack-size=32768',
];

const OPTIMISE_FLAGS = [
  // Inlined into a caller that runs once a signature, a hot loop would stay in the engine's
  // baseline compiler for far longer.
  '--no-inline=*',
  // Folds small offsets into loads and stores. The lowest kilobyte is stack that is never reached.
  '--low-memory-unused',
  '-Os',
  '--strip-producers',
  keepNames ? '--debuginfo' : '--strip-debug',
  '--strip-target-features',
];

mkdirSync('build/wasm', { recursive: true });
for (const { file, flags } of MODULES) {
  const built = `build/wasm/${file}`;
  runTool('clang', [...COMPILE_FLAGS, ...flags, ...commonSources(), 'wasm/exports.c', '-o', built]);
  runTool('wasm-opt', [built, ...OPTIMISE_FLAGS, '-o', built]);
  if (!keepNames) {
    writeOrCheck(`wasm/${file}`, readFileSync(built));
  }
}
