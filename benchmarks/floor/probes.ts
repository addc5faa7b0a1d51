/** Builds the C programs that count and time the bare permutations. */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { BackendName } from 'picnic-pq';
import { AVX2_FLAGS, compileNative, NATIVE_FLAGS } from '../../scripts/c/native.ts';
import { compileWasm } from '../../scripts/c/wasm.ts';
import type { Operation } from '../contenders.ts';
import type { Timer } from '../measure.ts';

export const KINDS = ['single', 'lanes'] as const;
type Kind = (typeof KINDS)[number];

/** A timer's unit of work is this many permutations. */
export const PERMUTATIONS_PER_UNIT = 100;

const PERMUTATIONS = 'benchmarks/floor/permutations.c';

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
  const output = 'build/floor/timer';
  const flags = [...NATIVE_FLAGS, ...(backend === 'native-avx2' ? AVX2_FLAGS : [])];
  execFileSync('cc', [...flags, PERMUTATIONS, 'benchmarks/floor/timer.c', '-o', output]);
  return KINDS.map(
    (kind) => (count) =>
      Number(execFileSync(output, [kind, String(count * PERMUTATIONS_PER_UNIT)])),
  );
}
