import { outOfMemory } from '../../errors.ts';
import { isValid } from '../status.ts';
import { prepare } from '../wasm/calls.ts';
import type { LaneExports } from '../wasm/exports.ts';
import { type Instance, write } from '../wasm/instance.ts';
import type { Lanes, Verification } from './lanes.ts';

const WIDTH = 2;

export function wasmLanes(instance: Instance<LaneExports>): Lanes {
  return {
    width: WIDTH,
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
