import { hex as scalar } from '../../generated/picnic-scalar.ts';
import { hex as simd } from '../../generated/picnic-simd.ts';
import type { Backend } from '../engine.ts';
import { createNativeEngine } from '../native/engine.ts';
import { nodeBackends } from '../node-backends.ts';
import { createWasmEngine } from '../wasm/engine.ts';

export const backends: readonly Backend[] = nodeBackends(createNativeEngine, createWasmEngine, {
  simd,
  scalar,
});
