import type { LatticeEngine } from '../engine/engine.ts';

export function bindNewHope(engine: () => LatticeEngine) {
  return { newhope512: engine, newhope1024: engine, newhope512cpa: engine, newhope1024cpa: engine };
}
