/** `picnic-pq/lattice`: number-theoretic transforms and the schemes built on them. For study. */

import { checkOptions } from '../arguments/options.ts';
import type { BackendName } from '../engine/engine.ts';
import type { PicnicOptions } from '../operations/picnic.ts';
import { bindBcns } from './bcns/index.ts';
import { chooseEngine, fastestEngine } from './choose.ts';
import { bindNewHope } from './newhope/index.ts';
import { bindNtt } from './ntt/index.ts';
import { bindSwifftx } from './swifftx/index.ts';

export { PicnicError, type PicnicErrorCode } from '../errors.ts';
export type { Bcns, BcnsEncapsulateOptions, BcnsKeygenOptions } from './bcns/index.ts';
export { availableBackends } from './choose.ts';
export type { NewHope, NewHopeLengths } from './newhope/types.ts';
export type { Coefficients, Ntt, NttOptions, NttReduction } from './ntt/index.ts';
export type {
  SwifftOptions,
  SwifftxDigestOptions,
  SwifftxHash,
  SwifftxOptions,
} from './swifftx/index.ts';

/** All of this entry, on one backend. */
export interface Lattice {
  readonly backend: BackendName;
  readonly createNtt: typeof createNtt;
  readonly newhope512: typeof newhope512;
  readonly newhope1024: typeof newhope1024;
  readonly newhope512cpa: typeof newhope512cpa;
  readonly newhope1024cpa: typeof newhope1024cpa;
  readonly bcns: typeof bcns;
  readonly swifft: typeof swifft;
  readonly swifftx: typeof swifftx;
  readonly createSwifftx: typeof createSwifftx;
  readonly swifftxCompress: typeof swifftxCompress;
}

/** Loads a backend now. `module` is compiled from `picnic-pq/wasm/picnic-lattice-*.wasm`. */
export function createLattice(options: PicnicOptions = {}): Lattice {
  const { backend, module } = checkOptions(options, ['backend', 'module']);
  const engine = chooseEngine(backend, module);
  const chosen = () => engine;
  return {
    backend: engine.backend,
    ...bindNtt(chosen),
    ...bindNewHope(chosen),
    ...bindBcns(chosen),
    ...bindSwifftx(chosen),
  };
}

export const { createNtt } = bindNtt(fastestEngine);
export const { newhope512, newhope1024, newhope512cpa, newhope1024cpa } =
  bindNewHope(fastestEngine);
export const { bcns } = bindBcns(fastestEngine);
export const { swifft, swifftx, createSwifftx, swifftxCompress } = bindSwifftx(fastestEngine);
