/** Compiles the core for a real CPU, with the flags that the addon ships with. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { backendSource, CORE_FLAGS, commonSources } from './core.ts';

export const AVX2_FLAGS = [
  '-mavx2',
  '-mbmi',
  '-mbmi2',
  // Keccak is faster in the order of its source than in GCC's. Clang has no such pass.
  '-fno-schedule-insns2',
  '-Wno-ignored-optimization-argument',
];

export const NATIVE_FLAGS = [...CORE_FLAGS, '-O3', '-fPIC', '-fvisibility=hidden'];

/** The backends that every CPU of an architecture runs. */
const BASELINE_BACKENDS: Record<string, string[]> = { x64: ['sse2'], arm64: ['neon'] };

export interface NativeBuild {
  readonly compiler: string;
  /** As Node names it. */
  readonly arch: string;
  /** What is linked with the core. */
  readonly sources: string[];
  readonly flags: string[];
  readonly linkFlags?: string[];
  readonly output: string;
}

export function compileNative({
  compiler,
  arch,
  sources,
  flags,
  linkFlags = [],
  output,
}: NativeBuild): void {
  const compile = (...args: string[]): void => {
    execFileSync(compiler, [...NATIVE_FLAGS, ...flags, ...args], { stdio: ['ignore', 2, 2] });
  };
  const backends = ['choose', 'portable', ...(BASELINE_BACKENDS[arch] ?? [])].map(backendSource);
  const avx2Object = `${output}.avx2.o`;

  mkdirSync(dirname(output), { recursive: true });
  try {
    if (arch === 'x64') {
      // Only this file may use AVX2: the rest must run on CPUs without it.
      compile(...AVX2_FLAGS, '-c', backendSource('avx2'), '-o', avx2Object);
      backends.push(avx2Object);
    }
    compile(...commonSources(), ...backends, ...sources, ...linkFlags, '-o', output);
  } finally {
    rmSync(avx2Object, { force: true });
  }
}
