import type { Backend } from '../../../engine/engine.ts';
import { nodeBackends } from '../../../engine/node-backends.ts';
import { hex as scalar } from '../../../generated/picnic-lattice-scalar.ts';
import { hex as simd } from '../../../generated/picnic-lattice-simd.ts';
import type { LatticeEngine } from '../engine.ts';
import { createNativeEngine } from '../native.ts';
import { createWasmEngine } from '../wasm.ts';

export const backends: readonly Backend<LatticeEngine>[] = nodeBackends(
  createNativeEngine,
  createWasmEngine,
  { simd, scalar },
);
