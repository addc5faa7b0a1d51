import { hex as simd } from '../../generated/picnic-simd.ts';
import type { Backend } from '../engine.ts';
import { compileInline } from '../wasm/compile.ts';
import { createWasmEngine } from '../wasm/engine.ts';

// Every current browser has SIMD, so pages are spared the weight of the scalar module.
export const backends: readonly Backend[] = [
  { name: 'wasm-simd', load: () => createWasmEngine(compileInline(simd)) },
];
