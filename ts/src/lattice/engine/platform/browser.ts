import type { Backend } from '../../../engine/engine.ts';
import { compileInline } from '../../../engine/wasm/compile.ts';
import { hex as simd } from '../../../generated/picnic-lattice-simd.ts';
import type { LatticeEngine } from '../engine.ts';
import { createWasmEngine } from '../wasm.ts';

export const backends: readonly Backend<LatticeEngine>[] = [
  { name: 'wasm-simd', load: () => createWasmEngine(compileInline(simd)) },
];
