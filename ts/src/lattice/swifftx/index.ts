import type { Bytes, FreshBytes } from '../../arguments/bytes.ts';
import type { LatticeEngine } from '../../engine/engine.ts';
import { compressBatch, type Swifft, type SwifftOptions, swifftBatch } from './batch.ts';
import {
  hashAtOnce,
  type SwifftxDigestOptions,
  type SwifftxHash,
  type SwifftxOptions,
  startHash,
} from './hash.ts';

export type { SwifftOptions, SwifftxDigestOptions, SwifftxHash, SwifftxOptions };

export function bindSwifftx(engine: () => LatticeEngine) {
  return {
    /** SWIFFT of any number of 256-byte blocks. It is linear, so it is no general-purpose hash. */
    swifft: ((blocks: Bytes, options?: SwifftOptions) =>
      swifftBatch(engine(), blocks, options)) as Swifft,

    /** SWIFFTX's compression function: 65 bytes for each of any number of 256-byte blocks. */
    swifftxCompress: (blocks: Bytes): FreshBytes => compressBatch(engine(), blocks),

    /** The SWIFFTX hash. It is not constant-time. */
    swifftx: (data: Bytes, options?: SwifftxOptions & SwifftxDigestOptions): FreshBytes =>
      hashAtOnce(engine(), data, options),

    /** The same hash, for a message that comes in pieces. */
    createSwifftx: (options?: SwifftxOptions): SwifftxHash => startHash(engine(), options),
  };
}
