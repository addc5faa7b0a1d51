import type { Key } from '../../arguments/key.ts';
import type { MessageParts } from '../engine.ts';

/** The arguments of an engine's `verify`. */
export interface Verification {
  readonly signature: Uint8Array;
  readonly message: MessageParts;
  readonly publicKey: Key;
}

/** Verifies several signatures at once, with their challenge hashes in the lanes of a vector. */
export interface Lanes {
  /** The most that `verify` takes. */
  readonly width: number;
  /** All are of this set, which is not picnic3. If it throws, none has a verdict. */
  verify(setId: number, group: readonly Verification[]): boolean[];
}
