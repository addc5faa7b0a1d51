import { backends } from '#lattice-backends';
import { createChooser } from '../../engine/chooser.ts';
import { createWasmEngine } from './wasm.ts';

export const [availableBackends, fastestEngine, chooseEngine] = createChooser(
  backends,
  createWasmEngine,
);
