import type { Key } from '../arguments/key.ts';
import { outOfMemory } from '../errors.ts';
import type { Engine, MessageParts } from './engine.ts';
import type { NativeCore } from './native/core.ts';
import type { NativeEngine } from './native/engine.ts';
import { checkStatus, isValid } from './status.ts';
import type { WasmEngine } from './wasm/engine.ts';
import type { LaneExports } from './wasm/exports.ts';
import { type Instance, prepare, write } from './wasm/instance.ts';

/** The arguments of an engine's `verify`. */
export interface Verification {
  readonly signature: Uint8Array;
  readonly message: MessageParts;
  readonly publicKey: Key;
}

/** Verifies several signatures at once, with their challenge hashes in the lanes of a vector. */
interface Lanes {
  /** The most that `verify` takes. */
  readonly width: number;
  /** All are of this set, which is not picnic3. If it throws, none has a verdict. */
  verify(setId: number, group: readonly Verification[]): boolean[];
}

/** Nothing for a backend without vectors. */
export function lanesOf(engine: Engine): Lanes | undefined {
  const { core, instance } = engine as Partial<NativeEngine & WasmEngine>;
  if (core && engine.backend !== 'native-portable') {
    return nativeLanes(core);
  }
  if (instance?.run((exports) => 'hash_pending' in exports)) {
    return wasmLanes(instance as unknown as Instance<LaneExports>);
  }
  return undefined;
}

/** The lanes of the widest vector. A narrower one takes them in several turns. */
const NATIVE_WIDTH = 8;
const WASM_WIDTH = 2;

function nativeLanes(core: NativeCore): Lanes {
  return {
    width: NATIVE_WIDTH,
    verify(setId, group) {
      checkStatus(core.openBatch(Uint8Array.of(setId, group.length)));
      const hasStarted = group.map(({ publicKey, signature }) =>
        isValid(core.startVerify(publicKey.bytes, signature)),
      );
      return group.map(
        ({ message }, index) =>
          hasStarted[index] === true && isValid(core.finishVerify(...message)),
      );
    },
  };
}

function wasmLanes(instance: Instance<LaneExports>): Lanes {
  return {
    width: WASM_WIDTH,
    verify(_setId, group) {
      const addresses = instance.run((core) => startAndHash(core, group));
      return group.map((verification) => {
        const pending = addresses.get(verification);
        return (
          pending !== undefined &&
          instance.run((core) => isValid(core.finish_verify(pending)), verification.message)
        );
      });
    },
  };
}

/** Where each one waits that is not already refused. */
function startAndHash(
  core: LaneExports,
  group: readonly Verification[],
): Map<Verification, number> {
  const addresses = new Map<Verification, number>();
  for (const verification of group) {
    const { publicKey, signature } = verification;
    const id = prepare(core, publicKey.scheme, true);
    const pending = core.reserve_pending(id, addresses.size);
    if (pending === 0) {
      throw outOfMemory();
    }
    write(core, core.key_buffer(), publicKey.bytes);
    write(core, core.signature_buffer(), signature);
    if (isValid(core.verify(id, signature.length, pending))) {
      addresses.set(verification, pending);
    }
  }
  const [first] = addresses.values();
  if (first !== undefined) {
    core.hash_pending(first, addresses.size);
  }
  return addresses;
}
