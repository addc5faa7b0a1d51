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
    swifft: ((blocks: Bytes, options?: SwifftOptions) =>
      swifftBatch(engine(), blocks, options)) as Swifft,
    swifftxCompress: (blocks: Bytes): FreshBytes => compressBatch(engine(), blocks),
    swifftx: (data: Bytes, options?: SwifftxOptions & SwifftxDigestOptions): FreshBytes =>
      hashAtOnce(engine(), data, options),
    createSwifftx: (options?: SwifftxOptions): SwifftxHash => startHash(engine(), options),
  };
}
