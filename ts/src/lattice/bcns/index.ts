import type { LatticeEngine } from '../engine/engine.ts';

export function bindBcns(engine: () => LatticeEngine) {
  return { bcns: engine };
}
