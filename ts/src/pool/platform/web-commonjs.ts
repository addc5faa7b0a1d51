import type { Platform } from '../worker-link.ts';

// For loaders that take no ES module, such as Jest's jsdom. Bundlers get web.mts.
export const platform: Platform = {
  countCores: () => globalThis.navigator?.hardwareConcurrency || 1,
  createWorker() {
    throw new Error("Without import.meta, the worker's script cannot be found.");
  },
};
