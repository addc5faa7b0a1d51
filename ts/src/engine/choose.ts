import { backends } from '#modules/picnic';
import { createChooser } from './loader.ts';
import { createWasmEngine } from './wasm/engine.ts';

export const [listBackends, fastestEngine, chooseEngine] = createChooser(
  backends,
  createWasmEngine,
);

/**
 * The backends that load here, fastest first. It loads each to find out.
 *
 * @throws `ERR_OUT_OF_MEMORY` if there is no room to load one.
 * @example
 * ```js
 * import { availableBackends } from 'picnic-pq';
 *
 * availableBackends().includes('wasm-simd'); // => true
 * ```
 */
export const availableBackends = listBackends;
