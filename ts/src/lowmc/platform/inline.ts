import { compileInline } from '../../engine/wasm/compile.ts';
import { hex } from '../../generated/picnic-lowmc-simd.ts';

export function loadKitModule(): WebAssembly.Module {
  return compileInline(hex);
}
