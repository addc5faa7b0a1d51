/** The kit's module. Each program gets an instance of its own, whose memory is freed with it. */

import { backends } from '#modules/lowmc';
import type { WasmModule } from '../engine/engine.ts';
import { loadFastest } from '../engine/loader.ts';
import type { Exports } from '../engine/wasm/exports.ts';
import { Instance } from '../engine/wasm/instance.ts';
import { once } from '../runtime/once.ts';
import type { Design } from './shape.ts';

const INTERFACE_VERSION = 0x101;

export interface ModuleOption {
  /** Compiled from `picnic-pq/wasm/picnic-lowmc-*.wasm`, to use instead of the built-in one. */
  module?: WasmModule | undefined;
}

export interface KitExports extends Exports {
  ran_out_of_memory(): number;
  build_cipher(...design: Design): void;
  /** A branch of zero bits gives a dense matrix. */
  build_layer(blockBits: number, branchBits: number): void;
  /** Comes after `build_cipher`, and gives the length of the longest signature. */
  build_signer(repetitions: number): number;
  count_feistel_rounds(halfBranches: number): number;
  /** The address of six 64-bit numbers. */
  count_costs(): number;
  block_buffer(): number;
  cipher_key_buffer(): number;
  run_each(count: number, backwards: number): void;
  run_sliced(count: number, backwards: number): void;
}

export type Kit = Instance<KitExports>;

const builtInModule = /* @__PURE__ */ once(() => loadFastest(backends));

/** `build` runs before the first operation, and again if the module ever has to be restarted. */
export function createKit(
  { module = builtInModule() }: ModuleOption,
  build: (core: KitExports) => void,
): Kit {
  return new Instance<KitExports>(module, INTERFACE_VERSION, (core) => {
    try {
      build(core);
    } catch (trap) {
      throw core.ran_out_of_memory() ? new RangeError('The memory could not grow.') : trap;
    }
  });
}

/** What one block takes, counted from the matrices that were built. */
export interface Costs {
  /** The AND gates: three for each S-box. */
  readonly andGates: number;
  /** The XOR gates, if each matrix is wired as it stands and no sum is shared. */
  readonly xorGates: number;
  /** The 64-bit XORs of constant-time matrix products, which add every column. */
  readonly wordXors: number;
  /** The size of all constants, with their bits packed. It leaves out what only decrypting needs. */
  readonly constantBytes: number;
  /** The linear layers' share of `constantBytes`. */
  readonly linearLayerBytes: number;
  /** The round constants' share of `constantBytes`. */
  readonly roundConstantBytes: number;
  /** The key matrices' share of `constantBytes`. */
  readonly keyMatrixBytes: number;
}

export function costsOf(kit: Kit): Costs {
  return kit.run((core) => {
    const counts = new BigUint64Array(core.memory.buffer, core.count_costs(), 6);
    const count = (index: number) => Number(counts[index]);
    const bytes = (index: number) => Math.ceil(count(index) / 8);
    return Object.freeze({
      andGates: count(0),
      xorGates: count(1),
      wordXors: count(2),
      constantBytes: bytes(3) + bytes(4) + bytes(5),
      linearLayerBytes: bytes(3),
      roundConstantBytes: bytes(4),
      keyMatrixBytes: bytes(5),
    });
  });
}
