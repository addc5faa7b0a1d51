import type { LatticeEngine } from '../engine.ts';
import { loadNativeCore } from '../native/addon.ts';
import type { InstructionSet } from '../native/core.ts';
import { LATTICE_ANSWER } from '../native/known-answers.ts';
import { checkStatus } from '../status.ts';

type Operation = (...buffers: Uint8Array[]) => number;

export function createNativeEngine(instructions: InstructionSet): LatticeEngine {
  const core = loadNativeCore(instructions, LATTICE_ANSWER);
  const operations = core as unknown as Record<string, Operation>;
  return {
    backend: `native-${instructions}`,
    call(operation, outputs, inputs) {
      checkStatus((operations[operation] as Operation)(...outputs, ...inputs));
    },
  };
}
