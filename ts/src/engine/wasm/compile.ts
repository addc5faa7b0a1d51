import { backendUnavailable, isAllocationFailure, outOfMemory } from '../../errors.ts';

/** Compiles a module that is carried as base64, or says what keeps it from running here. */
export function compileInline(base64: string): WebAssembly.Module {
  if (typeof WebAssembly === 'undefined') {
    throw backendUnavailable('WebAssembly is missing or switched off in this runtime. Enable it.');
  }
  const bytes = decodeBase64(base64);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    if (isAllocationFailure(cause)) {
      throw outOfMemory({ cause });
    }
    // A policy forbids compiling but not validating, which tells the two causes apart.
    const message = WebAssembly.validate(bytes)
      ? "Compiling WebAssembly is forbidden here. Add 'wasm-unsafe-eval' to script-src in the " +
        'Content-Security-Policy.'
      : 'This runtime lacks WebAssembly SIMD or another feature. Update it, or compile ' +
        'picnic-pq/wasm/picnic-scalar.wasm and pass it to createPicnic({ module }).';
    throw backendUnavailable(message, { cause });
  }
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}
