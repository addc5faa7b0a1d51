import { PicnicError } from '../../../errors.ts';
import { hex as scalar } from '../../../generated/picnic-verify-scalar.ts';
import { hex as simd } from '../../../generated/picnic-verify-simd.ts';
import { compileInline } from '../../wasm/compile.ts';

export function loadVerifyModule(): WebAssembly.Module {
  try {
    return compileInline(simd);
  } catch (error) {
    // A lack of memory passes, and must not settle us on the slower module.
    if (error instanceof PicnicError && error.code === 'ERR_BACKEND_UNAVAILABLE') {
      return compileInline(scalar);
    }
    throw error;
  }
}
