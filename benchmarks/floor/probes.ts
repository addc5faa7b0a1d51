/** Builds the C programs that count and time the bare permutations. */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { BackendName } from 'picnic-pq';
import { backendSource } from '../../scripts/c/core.ts';
import {
  AVX2_FLAGS,
  AVX512_FLAGS,
  compileNative,
  NATIVE_FLAGS,
  NEON_SHA3_FLAGS,
} from '../../scripts/c/native.ts';
import { compileWasm } from '../../scripts/c/wasm.ts';
import type { Operation } from '../contenders.ts';
import type { Timer } from '../measure.ts';

export const KINDS = ['single', 'lanes'] as const;
type Kind = (typeof KINDS)[number];

/** A timer's unit of work is this many permutations, which fill the lanes of any backend. */
export const PERMUTATIONS_PER_UNIT = 96;

const PERMUTATIONS = 'benchmarks/floor/permutations.c';

const BACKEND_FLAGS: Partial<Record<BackendName, string[]>> = {
  'native-avx512': [...AVX512_FLAGS, '-march=native', '-mtune=generic'],
  'native-avx2': AVX2_FLAGS,
  'native-neon-sha3': NEON_SHA3_FLAGS,
};

/** By set id. */
export function countPermutations(): Record<number, Record<Operation, Record<Kind, number>>> {
  const output = 'build/floor/counter';
  const sources = ['benchmarks/floor/counter.c'];
  compileNative({ compiler: 'cc', arch: process.arch, sources, flags: [], output });
  return JSON.parse(execFileSync(output, { encoding: 'utf8' }));
}

export function permutationTimers(backend: BackendName): Timer[] {
  return backend === 'wasm-simd' ? wasmTimers() : nativeTimers(backend);
}

function wasmTimers(): Timer[] {
  const output = 'build/floor/permutations.wasm';
  const exported = KINDS.map((kind) => `-Wl,--export=permute_${kind}`);
  compileWasm(['-msimd128', ...exported, PERMUTATIONS], output);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(output)));
  return KINDS.map((kind) => (count) => {
    const start = performance.now();
    (exports[`permute_${kind}`] as (count: number) => void)(count * PERMUTATIONS_PER_UNIT);
    return performance.now() - start;
  });
}

function nativeTimers(backend: BackendName): Timer[] {
  const output = `build/floor/timer-${backend}`;
  const flags = [...NATIVE_FLAGS, ...(BACKEND_FLAGS[backend] ?? [])];
  const singleKernel = backend === 'native-avx512' ? [backendSource('avx512_narrow')] : [];
  const sources = [PERMUTATIONS, 'benchmarks/floor/timer.c', ...singleKernel];
  execFileSync('cc', [...flags, ...sources, '-o', output]);
  return KINDS.map(
    (kind) => (count) =>
      Number(execFileSync(output, [kind, String(count * PERMUTATIONS_PER_UNIT)])),
  );
}
