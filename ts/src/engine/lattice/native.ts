import { type InstructionSet, loadNativeCore } from '../native/addon.ts';
import { checkStatus } from '../status.ts';
import type { LatticeEngine } from './engine.ts';

type Operation = (...buffers: Uint8Array[]) => number;

export function createNativeEngine(instructions: InstructionSet): LatticeEngine {
  const operations = loadNativeCore(instructions) as unknown as Record<string, Operation>;
  return {
    backend: `native-${instructions}`,
    call(operation, outputs, inputs) {
      checkStatus((operations[operation] as Operation)(...outputs, ...inputs));
    },
  };
}
