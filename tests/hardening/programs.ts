/** Builds the programs in c/. */

import { existsSync } from 'node:fs';
import { providerSources, ZIG_CC, zigFlags } from '../../scripts/binaries/recipes.ts';
import { sourcesOf } from '../../scripts/c/core.ts';
import { compileNative, type NativeBuild } from '../../scripts/c/native.ts';
import { TOOLS } from '../../scripts/c/toolchain.ts';

/** zig's Clang builds the addons that we ship. The toolchain's own has the sanitizers. */
const COMPILERS = {
  zig: { compiler: ZIG_CC, flags: zigFlags('linux-x64') },
  gcc: { compiler: 'gcc', flags: [] },
  clang: { compiler: TOOLS.clang, flags: [] },
};

export const TOOLCHAIN = {
  name: 'the toolchain',
  isPresent: [TOOLS.clang, ZIG_CC].every(existsSync),
};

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

/** What some test files need beyond Picnic's core. library.c stands in for the system's randomness. */
const TESTED_BY: Record<string, () => string[]> = {
  'job_copies.c': () => ['core/node/memory.c'],
  'lowmc_kit.c': () => sourcesOf('lowmc_kit'),
  'library.c': () => [
    ...sourcesOf('library').filter((file) => !file.endsWith('randomness.c')),
    'core/openssl/text.c',
  ],
  'interface.c': () => [...sourcesOf('library'), 'core/openssl/text.c'],
  'engine_wiping.c': () => sourcesOf('library'),
  'library_threads.c': () => sourcesOf('library'),
  'openssl/main.c': providerSources,
};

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
    compiler: COMPILERS[compiler].compiler,
    arch: process.arch,
    sources: [...sources, ...files.flatMap((file) => TESTED_BY[file]?.() ?? [])],
    flags: [...COMPILERS[compiler].flags, ...flags],
    linkFlags: ['-Wl,-z,now', ...linkFlags],
    withLattice: files.some((file) => file.startsWith('lattice/')),
    lowersAvx512,
    output,
  });
  return output;
}
