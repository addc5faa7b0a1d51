import {
  allocate,
  type Bytes,
  copy,
  type FreshBytes,
  toBytes,
  toBytesOfLength,
} from '../../arguments/bytes.ts';
import { checkRange } from '../../arguments/checks.ts';
import { checkOptions } from '../../arguments/options.ts';
import type { LatticeEngine } from '../../engine/engine.ts';
import { invalidArgument } from '../../errors.ts';
import { fromHex } from '../../formats/bytes.ts';
import { OUTPUT_BYTES } from './blocks.ts';

/** What one compression takes of the message. */
const PIECE_BYTES = 175;
const BYTES_PER_CALL = 256 * PIECE_BYTES;

/** Which SWIFFTX hash to compute. */
export interface SwifftxOptions {
  /** The size of the digest. The default is 256. */
  readonly bits?: 224 | 256 | 384 | 512;
  /** Eight bytes. The default is the salt of SWIFFTX's submission to the SHA-3 competition. */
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
    checkRange(unusedBits, 'unusedBits', 0, 7);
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

export function bindHashes(engine: () => LatticeEngine) {
  return {
    createSwifftx: (options: SwifftxOptions = {}): SwifftxHash =>
      new Hash(engine(), checkOptions(options, ['bits', 'salt'])),

    swifftx(data: Bytes, options: SwifftxOptions & SwifftxDigestOptions = {}): FreshBytes {
      const { unusedBits = 0, ...settings } = checkOptions(options, ['bits', 'salt', 'unusedBits']);
      return new Hash(engine(), settings).update(data).digest({ unusedBits });
    },
  };
}

const COUNTER_BYTES = 8;
const SALT_BYTES = 8;
const DEFAULT_SALT = '72eef71ac01caaa0';

/** By digest size. They are data: the derivation in the submission's report gives other values. */
const INITIAL_VALUES = new Map([
  [
    224,
    '25f28402a7519eed714da23c41ec6cf66548be6d3acd630672a968722692798e3b' +
      '62e95448e316c71166c69118b22501d7f54278e6c171fda5da428631e77ccc00',
  ],
  [
    256,
    'fa322a280ee93530e32aedbbd378d1ea1b90043df3f41df725a2460be7c43506c1' +
      'f05e7ecc84682e721d036876b8c903394d5b651f9b54c7e427c62af8c6c9b208',
  ],
  [
    384,
    '2891c164cdab2f4cfe0ac429a5cfc84f6d0d4bc911ac40a2d9165827331edc9785' +
      '49d8e9b8cb4d00f80d1cc71e93e8f2e37ca9ae0e2d1b57fe494488879f539800',
  ],
  [
    512,
    'c37ec5a79d72637ed069c85a47c3908a8e7a7b7418d6a8adcbb7c2d266758a2a72' +
      '76842123958fa3a3b7f3af4816c9ff66f316bbd3a7ef4ca44650b6b5d409b900',
  ],
]);

/** The chaining value, the count of bits so far and the salt, as the core takes them. */
function initialState(bits: number, salt: unknown): Uint8Array {
  const initialValue = INITIAL_VALUES.get(bits);
  if (initialValue === undefined) {
    throw invalidArgument('bits is the size of the digest, and must be 224, 256, 384 or 512.');
  }
  const state = allocate(OUTPUT_BYTES + COUNTER_BYTES + SALT_BYTES);
  state.set(fromHex(initialValue));
  state.set(
    salt === undefined ? fromHex(DEFAULT_SALT) : toBytesOfLength(salt, 'salt', SALT_BYTES),
    OUTPUT_BYTES + COUNTER_BYTES,
  );
  return state;
}
