// workerd refuses to compile bytes, but gives a compiled module for an imported file. The path
// holds from ts/src and from dist/esm alike.
import simd from '../../../../wasm/picnic-simd.wasm';
import type { Backend } from '../engine.ts';
import { createWasmEngine } from '../wasm/engine.ts';

export const backends: readonly Backend[] = [
  { name: 'wasm-simd', load: () => createWasmEngine(simd) },
];
