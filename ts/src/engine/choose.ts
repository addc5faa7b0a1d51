import { backends } from '#backends';
import { createChooser } from './chooser.ts';
import { createWasmEngine } from './wasm/engine.ts';

export const [availableBackends, fastestEngine, chooseEngine] = createChooser(
  backends,
  createWasmEngine,
);
