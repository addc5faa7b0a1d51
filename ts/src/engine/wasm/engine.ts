import { copy } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';
import {
  draftSecretKey,
  type Engine,
  LEAF_BYTES,
  LEAF_REDUCTION,
  type MessageParts,
  roomForChainingValues,
  type VerifyingEngine,
} from '../engine.ts';
import { checkStatus } from '../status.ts';
import type { Exports } from './exports.ts';
import { drainKeyBuffer, Instance, prepare, view, write } from './instance.ts';
import { verifyingHalf } from './verifying.ts';

const LEAF_BYTES_PER_CALL = 32 * LEAF_BYTES;

export interface WasmEngine extends Engine {
  /** For code that only some entries carry. */
  readonly instance: Instance;
}

export function createWasmEngine(module: WebAssembly.Module): Engine {
  const instance = new Instance(module);
  if (!instance.run((core) => 'sign' in core)) {
    throw invalidArgument('module can only verify. Pass it to createVerifier instead.');
  }
  const engine: WasmEngine = {
    module,
    instance,
    ...verifyingHalf(instance),
    ...signingHalf(instance),
  };
  return engine;
}

export function signingHalf<Core extends Exports>(
  instance: Instance<Core>,
): Omit<Engine, keyof VerifyingEngine> {
  const withHashState = (state: Uint8Array, bytes: Uint8Array, resume: (core: Core) => void) =>
    instance.run((core) => lendState(core, core.hash_state(), state, () => resume(core)), [bytes]);

  return {
    resumeShake256: (state, bytes, isLast) =>
      withHashState(state, bytes, (core) => core.resume_shake256(Number(isLast))),

    resumeNode: (state, bytes, suffix = 0) =>
      withHashState(state, bytes, (core) => core.resume_node(suffix)),

    hashLeaves(leaves) {
      const values = roomForChainingValues(leaves);
      for (let at = 0; at < leaves.length; at += LEAF_BYTES_PER_CALL) {
        const part = leaves.subarray(at, at + LEAF_BYTES_PER_CALL);
        instance.run(
          (core) => {
            const own = view(core, core.hash_leaves(), part.length / LEAF_REDUCTION);
            values.set(own, at / LEAF_REDUCTION);
            own.fill(0);
          },
          [part],
        );
      }
      return values;
    },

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

/** Absorbs whole blocks. Only the backend `wasm-simd` has SHA-512. */
export function resumeSha512(engine: Engine, state: Uint8Array, blocks: MessageParts): void {
  const { instance } = engine as WasmEngine;
  instance.run((core) => lendState(core, core.sha512_state(), state, core.resume_sha512), blocks);
}

/** Puts a hash's state at `address` for `resume` to advance, and leaves no copy of it there. */
function lendState(core: Exports, address: number, state: Uint8Array, resume: () => void): void {
  const lent = view(core, address, state.length);
  lent.set(state);
  resume();
  state.set(lent);
  lent.fill(0);
}
