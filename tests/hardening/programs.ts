/** Builds the programs in c/. */

import { existsSync } from 'node:fs';
import { sourcesOf } from '../../scripts/c/core.ts';
import { compileNative, type NativeBuild } from '../../scripts/c/native.ts';
import { TOOLS } from '../../scripts/c/toolchain.ts';

export const COMPILERS = { gcc: 'gcc', clang: TOOLS.clang };

export const TOOLCHAIN = { name: 'the toolchain', isPresent: existsSync(TOOLS.clang) };

export const SANITIZER_FLAGS = [
  '-g',
  '-O1',
  '-fsanitize=address,undefined',
  '-fno-sanitize-recover=all',
  '-DPICNIC_GUARD_ARENA',
];

export const CONSTANT_TIME_FLAGS = [
  '-gdwarf-4',
  '-DPICNIC_CHECK_CONSTANT_TIME',
  '-idirafter/usr/include',
];

/** A secret may be passed and returned, so only branches and addresses are reported. */
export const MSAN_FLAGS = [
  '-g',
  '-fsanitize=memory',
  '-fno-sanitize-memory-param-retval',
  '-DPICNIC_CHECK_WITH_MSAN',
];

/** Links files of tests/hardening/c with the harness and the core, compiled with the addon's flags. */
export function buildProgram(
  name: string,
  compiler: keyof typeof COMPILERS,
  files: string[],
  flags: string[] = [],
  { linkFlags = [], lowersAvx512 }: Pick<NativeBuild, 'linkFlags' | 'lowersAvx512'> = {},
): string {
  const output = `build/tests/${name}-${compiler}`;
  const sources = ['harness.c', ...files].map((file) => `tests/hardening/c/${file}`);
  compileNative({
    compiler: COMPILERS[compiler],
    arch: process.arch,
    sources: files.includes('lowmc_kit.c') ? [...sources, ...sourcesOf('lowmc_kit')] : sources,
    flags,
    linkFlags: ['-Wl,-z,now', ...linkFlags],
    withLattice: files.some((file) => file.startsWith('lattice/')),
    lowersAvx512,
    output,
  });
  return output;
}
