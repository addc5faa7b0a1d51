import type { LatticeEngine } from '../engine/engine.ts';

export function bindNtt(engine: () => LatticeEngine) {
  return { createNtt: engine };
}
