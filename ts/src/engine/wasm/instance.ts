import type { FreshBytes } from '../../arguments/bytes.ts';
import {
  backendUnavailable,
  invalidArgument,
  isAllocationFailure,
  outOfMemory,
  PicnicError,
} from '../../errors.ts';
import type { MessageParts } from '../engine.ts';
import { type Exports, INTERFACE_VERSION } from './exports.ts';
import { MessageReader } from './message-reader.ts';

/** A running module, which is replaced if it ever traps. */
export class Instance {
  readonly #module: WebAssembly.Module;
  #exports: Exports | undefined;
  #reader: MessageReader | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Runs one operation, during which the module can read `message`. */
  run<Result>(operation: (core: Exports) => Result, message: MessageParts = []): Result {
    this.#exports ??= this.#instantiate();
    const core = this.#exports;
    this.#reader = new MessageReader(message);
    try {
      return operation(core);
    } catch (cause) {
      if (cause instanceof PicnicError) {
        throw cause;
      }
      // The core never reached its own wiping, and its stack pointer is lost.
      this.#exports = undefined;
      new Uint8Array(core.memory.buffer).fill(0);
      throw isAllocationFailure(cause)
        ? outOfMemory({ cause })
        : backendUnavailable('The WebAssembly module stopped. Call again to restart it.', {
            cause,
          });
    } finally {
      this.#reader = undefined;
    }
  }

  #instantiate(): Exports {
    const host = {
      read_message: (index: number, window: number, capacity: number): number => {
        const reader = this.#reader as MessageReader;
        if (index === 0) {
          reader.rewind();
        }
        return reader.readInto(view(this.#exports as Exports, window, capacity));
      },
    };
    let core: Partial<Exports>;
    try {
      core = new WebAssembly.Instance(this.#module, { host }).exports;
    } catch (cause) {
      throw isAllocationFailure(cause) ? outOfMemory({ cause }) : foreignModule();
    }
    if (core.interface_version?.() !== INTERFACE_VERSION) {
      throw foreignModule();
    }
    return core as Exports;
  }
}

function foreignModule(): PicnicError {
  return invalidArgument(
    'module must be a WebAssembly.Module compiled from a file under picnic-pq/wasm/, of this ' +
      'version of the package.',
  );
}

/** Growing the memory detaches its views, so none is ever kept. */
export function view(core: Exports, address: number, length: number): FreshBytes {
  return new Uint8Array(core.memory.buffer, address, length);
}

export function write(core: Exports, address: number, bytes: Uint8Array): void {
  view(core, address, bytes.length).set(bytes);
}
