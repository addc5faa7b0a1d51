import { allocate, type Bytes, copy, type FreshBytes, toBytes } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import type { LatticeEngine } from '../../engine/lattice/engine.ts';
import { invalidArgument } from '../../errors.ts';
import { initialState } from './state.ts';

/** What one compression takes of the message. */
const PIECE_BYTES = 175;
const BYTES_PER_CALL = 256 * PIECE_BYTES;

/** Which SWIFFTX hash to compute. */
export interface SwifftxOptions {
  /** The size of the digest. The default is 256. */
  readonly bits?: 224 | 256 | 384 | 512;
  /** Eight bytes. The default is the submission's. */
  readonly salt?: Bytes;
}

/** For a message that is not a whole number of bytes. */
export interface SwifftxDigestOptions {
  /** How many low bits of the last byte are no part of the message, from 0 (the default) to 7. */
  readonly unusedBits?: number;
}

/** A SWIFFTX hash under way. */
export interface SwifftxHash {
  /**
   * Adds to the message.
   *
   * @param data Any bytes. They may be reused at once.
   * @returns This same hash.
   * @throws `ERR_INVALID_ARGUMENT` if they are not bytes.
   */
  update(data: Bytes): SwifftxHash;
  /**
   * The digest of the message so far. More may still be added.
   *
   * @param options The `unusedBits` of the last byte.
   * @throws `ERR_INVALID_ARGUMENT` unless that is from 0 to 7, and 0 for an empty message.
   */
  digest(options?: SwifftxDigestOptions): FreshBytes;
}

class Hash implements SwifftxHash {
  readonly #engine: LatticeEngine;
  readonly #digestBytes: number;
  #state: Uint8Array;
  /** The last piece is held back even when it is whole, since its last byte may be partial. */
  readonly #tail = allocate(PIECE_BYTES);
  #tailLength = 0;

  constructor(engine: LatticeEngine, { bits = 256, salt }: SwifftxOptions) {
    this.#state = initialState(bits, salt);
    this.#digestBytes = bits / 8;
    this.#engine = engine;
  }

  update(data: Bytes): this {
    let rest = toBytes(data, 'data');
    const room = PIECE_BYTES - this.#tailLength;
    if (rest.length > room) {
      const end = rest.length - ((rest.length - room) % PIECE_BYTES || PIECE_BYTES);
      this.#tail.set(rest.subarray(0, room), this.#tailLength);
      this.#absorb(this.#tail, rest.subarray(room, end));
      this.#tailLength = 0;
      rest = rest.subarray(end);
    }
    this.#tail.set(rest, this.#tailLength);
    this.#tailLength += rest.length;
    return this;
  }

  digest(options: SwifftxDigestOptions = {}): FreshBytes {
    const { unusedBits = 0 } = checkOptions(options, ['unusedBits']);
    if (!Number.isInteger(unusedBits) || unusedBits < 0 || unusedBits > 7) {
      throw invalidArgument('unusedBits must be a whole number from 0 to 7.');
    }
    if (unusedBits > 0 && this.#tailLength === 0) {
      throw invalidArgument('unusedBits must be 0 for an empty message, which has no last byte.');
    }
    const digest = allocate(this.#digestBytes);
    const tail = this.#tail.subarray(0, this.#tailLength);
    this.#engine.call('swifftx_finish', [digest], [this.#state, tail, Uint8Array.of(unusedBits)]);
    return digest;
  }

  /** Works on a copy, so that an update which runs out of memory can be tried again. */
  #absorb(...parts: Uint8Array[]): void {
    const state = copy(this.#state);
    for (const part of parts) {
      for (let first = 0; first < part.length; first += BYTES_PER_CALL) {
        this.#engine.call(
          'swifftx_absorb',
          [state],
          [part.subarray(first, first + BYTES_PER_CALL)],
        );
      }
    }
    this.#state = state;
  }
}

export function startHash(engine: LatticeEngine, options: SwifftxOptions = {}): SwifftxHash {
  return new Hash(engine, checkOptions(options, ['bits', 'salt']));
}

export function hashAtOnce(
  engine: LatticeEngine,
  data: Bytes,
  options: SwifftxOptions & SwifftxDigestOptions = {},
): FreshBytes {
  const { unusedBits = 0, ...settings } = checkOptions(options, ['bits', 'salt', 'unusedBits']);
  return new Hash(engine, settings).update(data).digest({ unusedBits });
}
