import { invalidArgument } from '../../errors.ts';
import type { Engine } from '../engine.ts';
import { Instance } from './instance.ts';
import { signingHalf } from './signing.ts';
import { verifyingHalf } from './verifying.ts';

export interface WasmEngine extends Engine {
  /** For code that only some entries carry. */
  readonly instance: Instance;
}

export function createWasmEngine(module: WebAssembly.Module): Engine {
  const instance = new Instance(module);
  if (!instance.run((core) => 'sign' in core)) {
    throw invalidArgument('module can only verify. Pass it to createVerifier instead.');
  }
  const engine: WasmEngine = {
    module,
    instance,
    ...verifyingHalf(instance),
    ...signingHalf(instance),
  };
  return engine;
}
