/** Compiles C to a WebAssembly module, with the flags that the package's modules ship with. */

import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { CORE_FLAGS } from './core.ts';
import { emscriptenFlags, runTool } from './toolchain.ts';

// Emscripten's Clang is called directly, because emcc would link a C library and its start-up
// code. The core needs neither: memcpy and memset are WebAssembly instructions.
const COMPILE_FLAGS = [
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
  '-Oz',
  '--converge',
  '--strip-producers',
  '--strip-target-features',
];

/** `inputs` are source files and further flags. */
export function compileWasm(inputs: string[], output: string, { keepNames = false } = {}): void {
  mkdirSync(dirname(output), { recursive: true });
  runTool('clang', [...emscriptenFlags(), ...COMPILE_FLAGS, ...inputs, '-o', output]);
  const names = keepNames ? '--debuginfo' : '--strip-debug';
  runTool('wasm-opt', [output, ...OPTIMISE_FLAGS, names, '-o', output]);
}
