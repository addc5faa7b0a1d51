import { allocate, type Bytes, type FreshBytes } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import type { LatticeEngine } from '../../engine/lattice/engine.ts';
import { invalidArgument } from '../../errors.ts';
import { BLOCK_BYTES, inParts, OUTPUT_BYTES, toBlocks } from './blocks.ts';
import { DEGREE } from './field.ts';

/** Bounds WebAssembly's memory, and is enough to hide the cost of a call. */
const BLOCKS_PER_CALL = 128;

export interface SwifftOptions {
  /** Which of SWIFFTX's three matrices is the key. The default is 0. */
  readonly matrix?: 0 | 1 | 2;
  /** 65 `'bytes'` for each block (the default), or its 64 `'elements'` from 0 to 256. */
  readonly output?: 'bytes' | 'elements';
}

export interface Swifft {
  (blocks: Bytes, options?: SwifftOptions & { readonly output?: 'bytes' }): FreshBytes;
  (blocks: Bytes, options: SwifftOptions & { readonly output: 'elements' }): Uint16Array;
  (blocks: Bytes, options?: SwifftOptions): FreshBytes | Uint16Array;
}

function runBatch(
  engine: LatticeEngine,
  operation: string,
  blocks: Uint8Array,
  outputBytes: number,
  ...settings: Uint8Array[]
): FreshBytes {
  const outputs = allocate((blocks.length / BLOCK_BYTES) * outputBytes);
  for (const [input, output] of inParts(blocks, outputs, BLOCKS_PER_CALL)) {
    engine.call(operation, [output], [input, ...settings]);
  }
  return outputs;
}

export function compressBatch(engine: LatticeEngine, blocks: Bytes): FreshBytes {
  return runBatch(engine, 'swifftx_compress', toBlocks(blocks), OUTPUT_BYTES);
}

export function swifftBatch(
  engine: LatticeEngine,
  blocks: Bytes,
  options: SwifftOptions = {},
): FreshBytes | Uint16Array {
  const { matrix = 0, output = 'bytes' } = checkOptions(options, ['matrix', 'output']);
  if (![0, 1, 2].includes(matrix)) {
    throw invalidArgument('matrix must be 0, 1 or 2.');
  }
  if (output !== 'bytes' && output !== 'elements') {
    throw invalidArgument("output must be 'bytes' or 'elements'.");
  }
  const length = output === 'bytes' ? OUTPUT_BYTES : DEGREE * Uint16Array.BYTES_PER_ELEMENT;
  const bytes = runBatch(engine, 'swifftx_swifft', toBlocks(blocks), length, Uint8Array.of(matrix));
  return output === 'bytes' ? bytes : new Uint16Array(bytes.buffer);
}
