import { base64 as scalar } from '../../generated/picnic-scalar.ts';
import { base64 as simd } from '../../generated/picnic-simd.ts';
import type { Backend } from '../engine.ts';
import { compileInline } from '../wasm/compile.ts';
import { createWasmEngine } from '../wasm/engine.ts';

// Inline here too, so that a server bundled into one file needs nothing beside it.
export const backends: readonly Backend[] = [
  { name: 'wasm-simd', load: () => createWasmEngine(compileInline(simd)) },
  { name: 'wasm-scalar', load: () => createWasmEngine(compileInline(scalar)) },
];
