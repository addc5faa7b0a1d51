import simd from '../../../../../wasm/picnic-lattice-simd.wasm';
import type { Backend } from '../../../engine/engine.ts';
import type { LatticeEngine } from '../engine.ts';
import { createWasmEngine } from '../wasm.ts';

export const backends: readonly Backend<LatticeEngine>[] = [
  { name: 'wasm-simd', load: () => createWasmEngine(simd) },
];
