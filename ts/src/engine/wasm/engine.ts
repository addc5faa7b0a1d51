import { copy, type FreshBytes } from '../../arguments/bytes.ts';
import type { Scheme } from '../../parameter-sets.ts';
import { draftSecretKey, type Engine, type VerifyingEngine } from '../engine.ts';
import { checkStatus, isValid, OK } from '../status.ts';
import { type Exports, KEY_BUFFER_BYTES } from './exports.ts';
import { Instance, view, write } from './instance.ts';

export function createWasmEngine(module: WebAssembly.Module): Engine {
  const instance = new Instance(module);
  return { module, ...verifyingHalf(instance), ...signingHalf(instance) };
}

function verifyingHalf(instance: Instance): VerifyingEngine {
  return {
    backend: instance.run((core) => core.uses_simd()) ? 'wasm-simd' : 'wasm-scalar',

    verify: (signature, message, publicKey) =>
      instance.run((core) => {
        const id = prepare(core, publicKey.scheme);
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

function signingHalf(instance: Instance): Omit<Engine, keyof VerifyingEngine> {
  return {
    createSecretKey: (scheme, material) =>
      instance.run((core) => {
        const id = prepare(core, scheme);
        const draft = view(core, core.key_buffer(), scheme.set.lengths.secretKey);
        draftSecretKey(draft, scheme, material);
        return drainKeyBuffer(core, draft.length, core.complete_key(id));
      }),

    checkSecretKey: (secretKey) =>
      instance.run((core) => {
        const id = prepare(core, secretKey.scheme);
        write(core, core.key_buffer(), secretKey.bytes);
        checkStatus(core.check_key(id));
      }),

    sign: (message, secretKey, entropy) =>
      instance.run((core) => {
        const id = prepare(core, secretKey.scheme);
        write(core, core.key_buffer(), secretKey.bytes);
        write(core, core.entropy_buffer(), entropy);
        const length = checkStatus(core.sign(id, entropy.length));
        return copy(view(core, core.signature_buffer(), length));
      }, message),
  };
}

/** Comes before any secret is written, because nothing would wipe it if this failed. */
function prepare(core: Exports, { set }: Scheme): number {
  checkStatus(core.prepare(set.id));
  return set.id;
}

/** Copies out the result of a call that gave `status`, and wipes the buffer whatever that was. */
function drainKeyBuffer(core: Exports, length: number, status: number): FreshBytes {
  const buffer = view(core, core.key_buffer(), KEY_BUFFER_BYTES);
  try {
    checkStatus(status);
    return copy(buffer.subarray(0, length));
  } finally {
    buffer.fill(0);
  }
}
