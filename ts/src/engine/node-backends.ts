import type { Backend } from './engine.ts';
import type { InstructionSet } from './native/addon.ts';
import { compileInline } from './wasm/compile.ts';

/**
 * What Node offers, fastest first. The modules are inline, as hex, so that a server bundled into
 * one file needs nothing beside it.
 */
export function nodeBackends<Engine>(
  createNativeEngine: (instructions: InstructionSet) => Engine,
  createWasmEngine: (module: WebAssembly.Module) => Engine,
  { simd, scalar }: { simd: string; scalar: string },
): readonly Backend<Engine>[] {
  return [
    { name: 'native-avx2', load: () => createNativeEngine('avx2') },
    { name: 'native-neon', load: () => createNativeEngine('neon') },
    { name: 'native-sse2', load: () => createNativeEngine('sse2') },
    { name: 'wasm-simd', load: () => createWasmEngine(compileInline(simd)) },
    { name: 'native-portable', load: () => createNativeEngine('portable') },
    { name: 'wasm-scalar', load: () => createWasmEngine(compileInline(scalar)) },
  ];
}
