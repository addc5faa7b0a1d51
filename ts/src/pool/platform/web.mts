import type { Platform } from '../worker-link.ts';

export const platform: Platform = {
  countCores: () => globalThis.navigator?.hardwareConcurrency || 1,
  // Bundlers look for exactly this expression.
  createWorker: () =>
    new Worker(new URL('./picnic-web-worker.js', import.meta.url), { type: 'module' }),
};
