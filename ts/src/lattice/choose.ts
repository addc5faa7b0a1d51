import { backends } from '#modules/lattice';
import { createWasmEngine } from '../engine/lattice/wasm.ts';
import { createChooser } from '../engine/loader.ts';

export const [availableBackends, fastestEngine, chooseEngine] = createChooser(
  backends,
  createWasmEngine,
);
