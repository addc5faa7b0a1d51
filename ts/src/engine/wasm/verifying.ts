import type { VerifyingEngine } from '../engine.ts';
import { isValid, OK } from '../status.ts';
import type { Exports } from './exports.ts';
import { drainKeyBuffer, type Instance, prepare, write } from './instance.ts';

/** Works with every module, including those that have no signing code. */
export function verifyingHalf<Core extends Exports>(instance: Instance<Core>): VerifyingEngine {
  return {
    backend: instance.run((core) => core.uses_simd()) ? 'wasm-simd' : 'wasm-scalar',

    verify: (signature, message, publicKey) =>
      instance.run((core) => {
        const id = prepare(core, publicKey.scheme, true);
        write(core, core.key_buffer(), publicKey.bytes);
        write(core, core.signature_buffer(), signature);
        return isValid(core.verify(id, signature.length));
      }, message),

    shake256: (message, outputLength) =>
      instance.run((core) => {
        core.shake256(outputLength);
        return drainKeyBuffer(core, outputLength, OK);
      }, message),
  };
}
