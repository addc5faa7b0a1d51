/** Builds the programs in tests/c. */

import { existsSync } from 'node:fs';
import { compileNative } from '../../scripts/c/native.ts';
import { TOOLS } from '../../scripts/c/toolchain.ts';

export const COMPILERS = { gcc: 'gcc', clang: TOOLS.clang };

export const TOOLCHAIN = { name: 'the toolchain', isPresent: existsSync(TOOLS.clang) };

export const SANITIZER_FLAGS = [
  '-g',
  '-fsanitize=address,undefined',
  '-fno-sanitize-recover=all',
  '-DPICNIC_GUARD_ARENA',
];

/** Links files of tests/c with the harness and the core, compiled with the addon's flags. */
export function buildProgram(
  name: string,
  compiler: keyof typeof COMPILERS,
  files: string[],
  flags: string[] = [],
  linkFlags: string[] = [],
): string {
  const output = `build/tests/${name}-${compiler}`;
  const sources = ['harness.c', ...files].map((file) => `tests/c/${file}`);
  compileNative({
    compiler: COMPILERS[compiler],
    arch: process.arch,
    sources,
    flags,
    linkFlags: ['-Wl,-z,now', ...linkFlags],
    withLattice: files.some((file) => file.startsWith('lattice/')),
    output,
  });
  return output;
}
