import { allocate, type FreshBytes } from '../arguments/bytes.ts';
import type { Key } from '../arguments/key.ts';
import type { Scheme, schemeWithId } from '../parameter-sets.ts';

export const BACKEND_NAMES = [
  'native-avx512',
  'native-avx2',
  'native-sse2',
  'native-neon-sha3',
  'native-neon',
  'native-portable',
  'wasm-simd',
  'wasm-scalar',
] as const;

/**
 * The code that does the work: the native addon for one instruction set, or WebAssembly. All
 * backends give the same results, and differ only in speed.
 */
export type BackendName = (typeof BACKEND_NAMES)[number];

export const HASH_STATE_BYTES = 201;
export const LEAF_BYTES = 8192;
/** A leaf of KT256's tree is this many times as long as its chaining value. */
export const LEAF_REDUCTION = 128;

/** Bytes to be hashed one part after another, so that a large message is never joined or copied. */
export type MessageParts = readonly Uint8Array[];

/** The part of an engine that needs no signing code. */
export interface VerifyingEngine {
  readonly backend: BackendName;
  /** For an engine that does not run the twelve sets. */
  readonly schemeWithId?: typeof schemeWithId;
  /** `signature` is no longer than the set's `maxSignature`. */
  verify(signature: Uint8Array, message: MessageParts, publicKey: Key): boolean;
  /** `outputLength` is at most that of a secret key. The input and the output may be secret. */
  shake256(message: MessageParts, outputLength: number): FreshBytes;
}

/**
 * The C core, however it is run. An engine takes checked arguments, throws only `PicnicError`,
 * and keeps no secret and no reference to its arguments after a call.
 */
export interface Engine extends VerifyingEngine {
  /** What a WebAssembly engine runs. A pool posts it to its workers, to spare them compiling. */
  readonly module?: WasmModule;
  /** For an engine that can use other threads. */
  readonly concurrent?: ConcurrentEngine;
  /**
   * Absorbs public bytes into a SHAKE256 whose state the caller keeps, starting from zeros. After
   * the last ones, the state starts with the digest.
   */
  resumeShake256(state: Uint8Array, bytes: Uint8Array, isLast: boolean): void;
  /** The same for a node of KT256's tree, which a suffix ends. */
  resumeNode(state: Uint8Array, bytes: Uint8Array, suffix?: number): void;
  /** The chaining values of whole leaves of that tree. */
  hashLeaves(leaves: Uint8Array): FreshBytes;
  /** `material` is `sk || p`, with any padding. */
  createSecretKey(scheme: Scheme, material: Uint8Array): FreshBytes;
  /** Throws unless the key's halves match. */
  checkSecretKey(secretKey: Key): void;
  /** `entropy` is empty or `entropyBytes` long. `message` must not change during the call. */
  sign(message: MessageParts, secretKey: Key, entropy: Uint8Array): FreshBytes;
}

/** The same work, for a caller who awaits. It gives a promise if another thread took it. */
export interface ConcurrentEngine extends ConcurrentHashing {
  /** This and `sign` need their arguments only until they return. */
  verify(...inputs: Parameters<Engine['verify']>): boolean | Promise<boolean>;
  sign(...inputs: Parameters<Engine['sign']>): FreshBytes | Promise<FreshBytes>;
}

/** Other threads that hash documents: the runtime's, or a pool's workers. */
export interface ConcurrentHashing {
  /** `resumeShake256`, of bytes that are not the last. It needs them until it is done. */
  absorb(state: Uint8Array, bytes: Uint8Array): Promise<void> | undefined;
  /** The same for whole blocks of SHA-512, where the threads have it. */
  absorbSha512?: ((state: Uint8Array, blocks: MessageParts) => Promise<void>) | undefined;
  /** It needs the leaves only until it returns. */
  hashLeaves(leaves: Uint8Array): Promise<FreshBytes>;
  /** The same for leaves that a thread reads for itself. Undefined if it could not. */
  hashFileLeaves?(leaves: FileRange): Promise<FreshBytes | undefined>;
  /** How many of those calls, under way at once, keep all the threads busy. */
  readonly appetite: number;
}

/** A part of an open file. */
export interface FileRange {
  readonly descriptor: number;
  readonly position: number;
  readonly length: number;
}

export function roomForChainingValues({ length }: Uint8Array | FileRange): FreshBytes {
  return allocate(length / LEAF_REDUCTION);
}

/** Puts `sk || p` in their places in `id || sk || C || p`, for the core to complete. */
export function draftSecretKey(draft: Uint8Array, scheme: Scheme, material: Uint8Array): void {
  const { set, blockBytes } = scheme;
  draft[0] = set.id;
  draft.set(material.subarray(0, blockBytes), 1);
  draft.set(material.subarray(blockBytes), 1 + 2 * blockBytes);
}

/** A `WebAssembly.Module`. It is typed as `object`, because Node's types do not declare that class. */
export type WasmModule = object;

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
