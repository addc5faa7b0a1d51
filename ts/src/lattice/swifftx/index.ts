import type { LatticeEngine } from '../engine/engine.ts';

export function bindSwifftx(engine: () => LatticeEngine) {
  return { swifft: engine, swifftx: engine, createSwifftx: engine, swifftxCompress: engine };
}
