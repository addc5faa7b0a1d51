import type { Kit } from './kit.ts';

/** What one block takes, counted from the matrices that were built. */
export interface Costs {
  /** Three for each S-box. */
  readonly andGates: number;
  /** With each matrix wired as it stands, and no sum shared. */
  readonly xorGates: number;
  /** The 64-bit XORs of constant-time matrix products, which add every column. */
  readonly wordXors: number;
  /** The sum of the next three. They count packed bits, and leave out what only decrypting needs. */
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
