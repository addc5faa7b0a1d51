import { copy, type FreshBytes } from '../../arguments/bytes.ts';
import {
  backendUnavailable,
  invalidArgument,
  isAllocationFailure,
  isErrorNamed,
  outOfMemory,
  PicnicError,
} from '../../errors.ts';
import type { Scheme } from '../../parameter-sets.ts';
import type { MessageParts, WasmModule } from '../engine.ts';
import { checkStatus } from '../status.ts';
import { FORBIDDEN_BY_POLICY } from './compile.ts';
import { type BaseExports, type Exports, INTERFACE_VERSION } from './exports.ts';

/** A running module, which is replaced if it ever traps. */
export class Instance<Core extends BaseExports = Exports> {
  readonly #module: WasmModule;
  readonly #version: number;
  readonly #setUp: ((core: Core) => void) | undefined;
  #exports: Core | undefined;
  #message: MessageParts = [];

  /** `setUp` runs each time that the module starts. */
  constructor(module: WasmModule, version = INTERFACE_VERSION, setUp?: (core: Core) => void) {
    this.#module = module;
    this.#version = version;
    this.#setUp = setUp;
  }

  /** Runs one operation, during which the module can read `message`. */
  run<Result>(operation: (core: Core) => Result, message: MessageParts = []): Result {
    const core = this.#exports ?? this.#instantiate();
    this.#message = message;
    try {
      if (!this.#exports) {
        this.#exports = core;
        this.#setUp?.(core);
      }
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
      this.#message = [];
    }
  }

  #instantiate(): Core {
    let position = 0;
    const host = {
      // One window at a time, so that the module's memory does not grow with the message.
      read_message: (index: number, window: number, capacity: number): number => {
        const start = index === 0 ? 0 : position;
        const length = copyFrom(
          this.#message,
          start,
          view(this.#exports as Core, window, capacity),
        );
        position = start + length;
        return length;
      },
    };
    let core: Partial<BaseExports>;
    try {
      core = new WebAssembly.Instance(this.#module, { host }).exports;
    } catch (cause) {
      throw startFailure(cause);
    }
    if (core.interface_version?.() !== this.#version) {
      throw foreignModule();
    }
    return core as Core;
  }
}

function startFailure(cause: unknown): PicnicError {
  if (isErrorNamed(cause, 'TypeError') || isErrorNamed(cause, 'LinkError')) {
    return foreignModule();
  }
  if (isAllocationFailure(cause)) {
    return outOfMemory({ cause });
  }
  // WebKit applies a page's policy here, and not when it compiles.
  const message = isErrorNamed(cause, 'CompileError')
    ? FORBIDDEN_BY_POLICY
    : 'The WebAssembly module did not start.';
  return backendUnavailable(message, { cause });
}

function foreignModule(): PicnicError {
  return invalidArgument(
    "module must be compiled from this entry's file under picnic-pq/wasm/, of this version.",
  );
}

/** Growing the memory detaches its views, so none is ever kept. */
export function view(core: BaseExports, address: number, length: number): FreshBytes {
  return new Uint8Array(core.memory.buffer, address, length);
}

export function write(core: BaseExports, address: number, bytes: Uint8Array): void {
  view(core, address, bytes.length).set(bytes);
}

/** Comes before any secret is written, because nothing would wipe it if this failed. */
export function prepare(core: Exports, { set }: Scheme, onlyToVerify?: boolean): number {
  checkStatus(core.prepare(set.id, onlyToVerify));
  return set.id;
}

/** Copies out the result of a call that gave `status`, and wipes the buffer whatever that was. */
export function drainKeyBuffer(core: Exports, length: number, status: number): FreshBytes {
  const buffer = view(core, core.key_buffer(), length);
  try {
    checkStatus(status);
    return copy(buffer);
  } finally {
    buffer.fill(0);
  }
}

/** Copies the bytes from `start` on into `window`, and says how many there were: 0 at the end. */
function copyFrom(message: MessageParts, start: number, window: Uint8Array): number {
  let bytesToSkip = start;
  let length = 0;
  for (const part of message) {
    const chunk = part.subarray(bytesToSkip, bytesToSkip + window.length - length);
    window.set(chunk, length);
    length += chunk.length;
    bytesToSkip = Math.max(0, bytesToSkip - part.length);
  }
  return length;
}
