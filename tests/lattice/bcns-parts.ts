/** The core's own steps of BCNS, for the edges that no exchange reaches. */

import type { BackendName } from 'picnic-pq';
import { deriveConstants } from '../../ts/src/lattice/bcns.ts';
import { chooseEngine } from '../../ts/src/lattice/choose.ts';
import { decode, encode, N, Q } from '../model/bcns.ts';

export function partsOn(backend: BackendName) {
  const core = chooseEngine(backend);
  const { tables } = deriveConstants(core);
  return {
    sample(random: Uint8Array): number[] {
      const noise = new Uint8Array(4 * N);
      core.call('bcns_sample', [noise], [random]);
      return decode(noise).map((value) => (value > Q / 2 ? value - Q : value));
    },
    multiplyAdd(polynomial: Uint8Array, small: number[], addend = Array(N).fill(0)): Uint8Array {
      const sum = encode(addend);
      core.call('bcns_add_product', [sum], [tables, polynomial, encode(small)]);
      return sum;
    },
    round(v: Uint8Array, doubling: Uint8Array) {
      const [key, hints] = [new Uint8Array(N / 8), new Uint8Array(N / 8)];
      core.call('bcns_round', [key, hints], [v, doubling]);
      return { key, hints };
    },
    reconcile(w: Uint8Array, hints: Uint8Array): Uint8Array {
      const key = new Uint8Array(N / 8);
      core.call('bcns_reconcile', [key], [w, hints]);
      return key;
    },
  };
}
