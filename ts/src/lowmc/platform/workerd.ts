// workerd refuses to compile bytes, but gives a compiled module for an imported file.
import simd from '../../../../wasm/picnic-lowmc-simd.wasm';

export function loadKitModule(): WebAssembly.Module {
  return simd;
}
