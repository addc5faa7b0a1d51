/** Runs clang-format and clang-tidy on all C code. With `--write` it formats instead. */

import { backendSource, CORE_FLAGS, filesUnder } from './c/core.ts';
import { AVX2_FLAGS } from './c/native.ts';
import { emscriptenFlags, runTool } from './c/toolchain.ts';

const files = ['core', 'wasm', 'tests', 'benchmarks/floor'].flatMap((directory) =>
  filesUnder(directory, /\.[ch]$/),
);

const backendsOf = (name: string): string[] => [name, `lattice/${name}`].map(backendSource);

/** Sources that only compile for one target. All others are checked for the host. */
const TARGETS = [
  {
    sources: [...backendsOf('simd128'), ...filesUnder('wasm', /\.c$/)],
    flags: () => [...emscriptenFlags(), '-msimd128'],
  },
  { sources: backendsOf('avx2'), flags: () => AVX2_FLAGS },
  { sources: backendsOf('neon'), flags: () => ['--target=aarch64-linux-gnu'] },
];

function tidy(sources: string[], flags: string[]): void {
  runTool('clang-tidy', ['--quiet', ...sources, '--', ...CORE_FLAGS, ...flags]);
}

if (process.argv.includes('--write')) {
  runTool('clang-format', ['-i', ...files]);
} else {
  runTool('clang-format', ['--dry-run', '--Werror', ...files]);
  const special = new Set(TARGETS.flatMap((target) => target.sources));
  tidy(
    files.filter((file) => file.endsWith('.c') && !special.has(file)),
    ['-isystemnode_modules/node-api-headers/include'],
  );
  for (const { sources, flags } of TARGETS) {
    tidy(sources, flags());
  }
}
