import { backends } from '#modules/lattice';
import { createWasmEngine } from '../engine/lattice/wasm.ts';
import { createChooser } from '../engine/loader.ts';

export const [listBackends, fastestEngine, chooseEngine] = createChooser(
  backends,
  createWasmEngine,
);

/**
 * This entry's backends that load here, fastest first. It loads each to find out.
 *
 * @throws `ERR_OUT_OF_MEMORY` if there is no room to load one.
 * @example
 * ```js
 * import { availableBackends } from 'picnic-pq/lattice';
 *
 * availableBackends().includes('wasm-simd'); // => true
 * ```
 */
export const availableBackends = listBackends;
