import type { Backend } from '../../../engine/engine.ts';
import { compileInline } from '../../../engine/wasm/compile.ts';
import { hex as scalar } from '../../../generated/picnic-lattice-scalar.ts';
import { hex as simd } from '../../../generated/picnic-lattice-simd.ts';
import type { LatticeEngine } from '../engine.ts';
import { createNativeEngine } from '../native.ts';
import { createWasmEngine } from '../wasm.ts';

export const backends: readonly Backend<LatticeEngine>[] = [
  { name: 'native-avx2', load: () => createNativeEngine('avx2') },
  { name: 'native-neon', load: () => createNativeEngine('neon') },
  { name: 'native-sse2', load: () => createNativeEngine('sse2') },
  { name: 'wasm-simd', load: () => createWasmEngine(compileInline(simd)) },
  { name: 'native-portable', load: () => createNativeEngine('portable') },
  { name: 'wasm-scalar', load: () => createWasmEngine(compileInline(scalar)) },
];
