import type { Engine } from '../engine.ts';
import type { NativeEngine } from '../native/engine.ts';
import type { WasmEngine } from '../wasm/engine.ts';
import type { LaneExports } from '../wasm/exports.ts';
import type { Instance } from '../wasm/instance.ts';
import type { Lanes } from './lanes.ts';
import { nativeLanes } from './native.ts';
import { wasmLanes } from './wasm.ts';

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
