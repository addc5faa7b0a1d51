// workerd refuses to compile bytes, but gives a compiled module for an imported file.
import simd from '../../../../../wasm/picnic-verify-simd.wasm';

export function loadVerifyModule(): WebAssembly.Module {
  return simd;
}
