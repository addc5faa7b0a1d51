import { toBytes } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';

export const BLOCK_BYTES = 256;
export const OUTPUT_BYTES = 65;

export function toBlocks(value: unknown): Uint8Array {
  const blocks = toBytes(value, 'blocks');
  if (blocks.length % BLOCK_BYTES !== 0) {
    throw invalidArgument(
      `blocks must be a multiple of ${BLOCK_BYTES} bytes long, not ${blocks.length}. ` +
        'To hash a message of any length, use swifftx.',
    );
  }
  return blocks;
}

/** A batch in parts of at most `limit` blocks, each with its equal share of the outputs. */
export function* inParts(
  blocks: Uint8Array,
  outputs: Uint8Array,
  limit: number,
): Generator<[blocks: Uint8Array, outputs: Uint8Array]> {
  const count = blocks.length / BLOCK_BYTES;
  const outputBytes = outputs.length / count;
  for (let first = 0; first < count; first += limit) {
    const end = first + limit;
    yield [
      blocks.subarray(first * BLOCK_BYTES, end * BLOCK_BYTES),
      outputs.subarray(first * outputBytes, end * outputBytes),
    ];
  }
}
