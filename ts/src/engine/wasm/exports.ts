/** Changes whenever a module and this code would misunderstand each other. */
export const INTERFACE_VERSION = 1;

/** What every module exports. Each kind of module has versions of its own. */
export interface BaseExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  interface_version(): number;
}

/**
 * What the modules that sign or verify export. `id` names a parameter set; results are statuses or addresses.
 * The verify modules lack what only signing and hashing documents need.
 */
export interface Exports extends BaseExports {
  uses_simd(): number;

  key_buffer(): number;
  entropy_buffer(): number;
  hash_state(): number;
  /** Valid after `prepare`, with room for the set's longest signature. */
  signature_buffer(): number;

  /** Comes before each call that takes an id, and is the only call that grows the memory. */
  prepare(id: number): number;
  /** Clears the padding of sk and p in the key buffer, and fills in the id and C. */
  complete_key(id: number): number;
  /** Wipes the key buffer. */
  check_key(id: number): number;
  /** Gives the signature's length, or a negative status. Wipes the key and entropy buffers. */
  sign(id: number, entropyLength: number): number;
  verify(id: number, signatureLength: number): number;
  /** Hashes the message into the key buffer. */
  shake256(outputLength: number): void;
  /** Absorbs the message into the hash state. */
  resume_shake256(isLast: number): void;
}
