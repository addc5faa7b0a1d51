import { allocate, type Bytes, type FreshBytes } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import type { LatticeEngine } from '../../engine/engine.ts';
import { invalidArgument } from '../../errors.ts';
import { BLOCK_BYTES, inParts, OUTPUT_BYTES, toBlocks } from './blocks.ts';
import { DEGREE } from './field.ts';

/** Bounds WebAssembly's memory, and is enough to hide the cost of a call. */
const BLOCKS_PER_CALL = 128;

/** SWIFFT's key, and the form of its result. */
export interface SwifftOptions {
  /** Which of SWIFFTX's three matrices is the key. The default is 0. */
  readonly matrix?: 0 | 1 | 2;
  /** 65 `'bytes'` for each block (the default), or its 64 `'elements'` from 0 to 256. */
  readonly output?: 'bytes' | 'elements';
}

export interface Swifft {
  /**
   * SWIFFT of each block. It is linear, so it is no general-purpose hash, and it is not
   * constant-time.
   *
   * @param blocks Any number of 256-byte blocks, end to end.
   * @param options The `matrix` that is the key, and the form of the `output`.
   * @returns 65 bytes for each block.
   * @throws `ERR_INVALID_ARGUMENT` for any other length, or a bad or unknown option.
   */
  (blocks: Bytes, options?: SwifftOptions & { readonly output?: 'bytes' }): FreshBytes;
  /**
   * SWIFFT of each block. It is linear, so it is no general-purpose hash, and it is not
   * constant-time.
   *
   * @param blocks Any number of 256-byte blocks, end to end.
   * @param options The `matrix` that is the key, and the form of the `output`.
   * @returns 64 elements from 0 to 256 for each block.
   * @throws `ERR_INVALID_ARGUMENT` for any other length, or a bad or unknown option.
   */
  (blocks: Bytes, options: SwifftOptions & { readonly output: 'elements' }): Uint16Array;
  /**
   * SWIFFT of each block. It is linear, so it is no general-purpose hash, and it is not
   * constant-time.
   *
   * @param blocks Any number of 256-byte blocks, end to end.
   * @param options The `matrix` that is the key, and the form of the `output`.
   * @returns For each block, 65 bytes or 64 elements.
   * @throws `ERR_INVALID_ARGUMENT` for any other length, or a bad or unknown option.
   */
  (blocks: Bytes, options?: SwifftOptions): FreshBytes | Uint16Array;
}

export function bindBatches(engine: () => LatticeEngine) {
  function run(
    operation: string,
    value: Bytes,
    outputBytes: number,
    ...settings: Uint8Array[]
  ): FreshBytes {
    const blocks = toBlocks(value);
    const outputs = allocate((blocks.length / BLOCK_BYTES) * outputBytes);
    for (const [input, output] of inParts(blocks, outputs, BLOCKS_PER_CALL)) {
      engine().call(operation, [output], [input, ...settings]);
    }
    return outputs;
  }

  function swifft(blocks: Bytes, options: SwifftOptions = {}): FreshBytes | Uint16Array {
    const { matrix = 0, output = 'bytes' } = checkOptions(options, ['matrix', 'output']);
    if (![0, 1, 2].includes(matrix)) {
      throw invalidArgument('matrix must be 0, 1 or 2.');
    }
    if (output !== 'bytes' && output !== 'elements') {
      throw invalidArgument("output must be 'bytes' or 'elements'.");
    }
    const length = output === 'bytes' ? OUTPUT_BYTES : DEGREE * Uint16Array.BYTES_PER_ELEMENT;
    const bytes = run('swifftx_swifft', blocks, length, Uint8Array.of(matrix));
    return output === 'bytes' ? bytes : new Uint16Array(bytes.buffer);
  }

  return {
    swifft: swifft as Swifft,
    swifftxCompress: (blocks: Bytes): FreshBytes => run('swifftx_compress', blocks, OUTPUT_BYTES),
  };
}
