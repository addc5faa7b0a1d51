import type { BackendName } from '../engine.ts';

/** The lattice part of the C core, however it is run. */
export interface LatticeEngine {
  readonly backend: BackendName;
  /**
   * Runs an operation of core/c/lattice, which fills the outputs. It can read them too, so an
   * output may be a state to update. WebAssembly keeps room for the largest call, so long inputs
   * are passed in pieces. It throws only `PicnicError`, and keeps no copy of any buffer.
   */
  call(operation: string, outputs: Uint8Array[], inputs: Uint8Array[]): void;
}
