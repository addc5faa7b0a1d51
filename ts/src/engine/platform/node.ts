import { hex as scalar } from '../../generated/picnic-scalar.ts';
import { hex as simd } from '../../generated/picnic-simd.ts';
import type { Backend } from '../engine.ts';
import { createNativeEngine } from '../native/engine.ts';
import { compileInline } from '../wasm/compile.ts';
import { createWasmEngine } from '../wasm/engine.ts';

// The modules are inline here too, so that a server bundled into one file needs nothing beside it.
export const backends: readonly Backend[] = [
  { name: 'native-avx2', load: () => createNativeEngine('avx2') },
  { name: 'native-neon', load: () => createNativeEngine('neon') },
  { name: 'native-sse2', load: () => createNativeEngine('sse2') },
  { name: 'wasm-simd', load: () => createWasmEngine(compileInline(simd)) },
  { name: 'native-portable', load: () => createNativeEngine('portable') },
  { name: 'wasm-scalar', load: () => createWasmEngine(compileInline(scalar)) },
];
