/** `picnic-pq/lattice`: number-theoretic transforms and the schemes built on them. For study. */

import { checkOptions } from '../arguments/options.ts';
import type { BackendName } from '../engine/engine.ts';
import type { PicnicOptions } from '../picnic.ts';
import { bindBcns } from './bcns/index.ts';
import { chooseEngine, fastestEngine } from './engine/choose.ts';
import type { LatticeEngine } from './engine/engine.ts';
import { bindNewHope } from './newhope/index.ts';
import { bindNtt } from './ntt/index.ts';
import { bindSwifftx } from './swifftx/index.ts';

export type { Bcns, BcnsEncapsulateOptions, BcnsKeygenOptions } from './bcns/index.ts';
export { availableBackends } from './engine/choose.ts';
export type { NewHope, NewHopeLengths } from './newhope/types.ts';
export type { Coefficients, Ntt, NttOptions, NttReduction } from './ntt/index.ts';
export type {
  SwifftOptions,
  SwifftxDigestOptions,
  SwifftxHash,
  SwifftxOptions,
} from './swifftx/index.ts';

function bindAll(engine: () => LatticeEngine) {
  return {
    ...bindNtt(engine),
    ...bindNewHope(engine),
    ...bindBcns(engine),
    ...bindSwifftx(engine),
  };
}

/** All of this entry, on one backend. */
export type Lattice = ReturnType<typeof bindAll> & { readonly backend: BackendName };

/** Loads a backend now. `module` is compiled from `picnic-pq/wasm/picnic-lattice-*.wasm`. */
export function createLattice(options: PicnicOptions = {}): Lattice {
  const { backend, module } = checkOptions(options, ['backend', 'module']);
  const engine = chooseEngine(backend, module);
  return { backend: engine.backend, ...bindAll(() => engine) };
}

export const { createNtt } = bindNtt(fastestEngine);
export const { newhope512, newhope1024, newhope512cpa, newhope1024cpa } =
  bindNewHope(fastestEngine);
export const { bcns } = bindBcns(fastestEngine);
export const { swifft, swifftx, createSwifftx, swifftxCompress } = bindSwifftx(fastestEngine);
