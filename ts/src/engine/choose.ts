import { backends } from '#modules/picnic';
import { createChooser } from './loader.ts';
import { createWasmEngine } from './wasm/engine.ts';

export const [availableBackends, fastestEngine, chooseEngine] = createChooser(
  backends,
  createWasmEngine,
);
