import type { NativeCore } from '../native/core.ts';
import { checkStatus, isValid } from '../status.ts';
import type { Lanes } from './lanes.ts';

/** The lanes of the widest vector. A narrower one takes them in several turns. */
const WIDTH = 8;

export function nativeLanes(core: NativeCore): Lanes {
  return {
    width: WIDTH,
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
