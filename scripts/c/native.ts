/** Compiles the core for a real CPU, with the flags that the addon ships with. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  backendSource,
  CORE_FLAGS,
  commonSources,
  latticeBackendSource,
  latticeSources,
} from './core.ts';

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
  readonly withLattice?: boolean;
  readonly output: string;
}

export function compileNative({
  compiler,
  arch,
  sources,
  flags,
  linkFlags = [],
  withLattice = false,
  output,
}: NativeBuild): void {
  const compile = (...args: string[]): void => {
    execFileSync(compiler, [...NATIVE_FLAGS, ...flags, ...args], { stdio: ['ignore', 2, 2] });
  };
  const tables = withLattice ? [backendSource, latticeBackendSource] : [backendSource];
  const names = ['choose', 'portable', ...(BASELINE_BACKENDS[arch] ?? [])];
  const backends = tables.flatMap((sourceOf) => names.map(sourceOf));
  const core = [...commonSources(), ...(withLattice ? latticeSources() : []), ...backends];
  const avx2Objects: string[] = [];

  mkdirSync(dirname(output), { recursive: true });
  try {
    for (const sourceOf of arch === 'x64' ? tables : []) {
      // Only these files may use AVX2: the rest must run on CPUs without it.
      const object = `${output}.avx2-${avx2Objects.length}.o`;
      avx2Objects.push(object);
      compile(...AVX2_FLAGS, '-c', sourceOf('avx2'), '-o', object);
    }
    compile(...core, ...avx2Objects, ...sources, ...linkFlags, '-o', output);
  } finally {
    for (const object of avx2Objects) {
      rmSync(object, { force: true });
    }
  }
}
