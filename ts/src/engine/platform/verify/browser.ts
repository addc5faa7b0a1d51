import { hex as simd } from '../../../generated/picnic-verify-simd.ts';
import { compileInline } from '../../wasm/compile.ts';

export function loadVerifyModule(): WebAssembly.Module {
  return compileInline(simd);
}
