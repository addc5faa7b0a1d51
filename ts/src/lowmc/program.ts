/** Runs the program that a kit has built, forwards or backwards. */

import { allocate, type Bytes, copy, type FreshBytes } from '../arguments/bytes.ts';
import { view } from '../engine/wasm/instance.ts';
import { invalidArgument } from '../errors.ts';
import type { Kit } from './kit.ts';
import { bytesFor, type Many, toOne, withMany } from './strings.ts';

/** How many blocks the core takes at once. */
const LANES = 256;

/** The blocks come back in the form that they were given in. */
export type Results<Blocks extends Many> = Blocks extends Bytes ? FreshBytes : FreshBytes[];

export function createProgram(kit: Kit, blockBits: number, keyBits: number) {
  const blockBytes = bytesFor(blockBits);
  const keyBytes = bytesFor(keyBits);

  function runOne(block: Bytes, key: Bytes, backwards: boolean): FreshBytes {
    return run('run_each', toOne(block, 'block', blockBits), toOne(key, 'key', keyBits), backwards);
  }

  /** A program without a key takes an empty array of them. */
  function runMany<Blocks extends Many>(
    blocks: Blocks,
    keys: Many,
    backwards: boolean,
  ): Results<Blocks> {
    const outputs = withMany(blocks, 'blocks', blockBits, (inputs) =>
      withMany(keys, 'keys', keyBits, (joined) => run('run_sliced', inputs, joined, backwards)),
    );
    if (!Array.isArray(blocks)) {
      return outputs as Results<Blocks>;
    }
    const results = blocks.map((_, at) =>
      copy(outputs.subarray(at * blockBytes, (at + 1) * blockBytes)),
    );
    outputs.fill(0);
    return results as Results<Blocks>;
  }

  function run(
    how: 'run_each' | 'run_sliced',
    blocks: Uint8Array,
    keys: Uint8Array,
    backwards: boolean,
  ): FreshBytes {
    const total = blocks.length / blockBytes;
    const isOneKey = keys.length === keyBytes;
    if (!isOneKey && keys.length !== total * keyBytes) {
      throw invalidArgument(
        `${total} blocks need one key or ${total}, not ${keys.length / keyBytes}.`,
      );
    }
    const outputs = allocate(blocks.length);
    return kit.run((core) => {
      for (let first = 0; first < total; first += LANES) {
        const count = Math.min(LANES, total - first);
        const blockBuffer = view(core, core.block_buffer(), count * blockBytes);
        const keyBuffer = view(core, core.cipher_key_buffer(), count * keyBytes);
        blockBuffer.set(blocks.subarray(first * blockBytes, (first + count) * blockBytes));
        fillWith(
          keyBuffer,
          isOneKey ? keys : keys.subarray(first * keyBytes, (first + count) * keyBytes),
        );
        core[how](count, Number(backwards));
        outputs.set(blockBuffer, first * blockBytes);
        blockBuffer.fill(0);
        keyBuffer.fill(0);
      }
      return outputs;
    });
  }

  return { runOne, runMany };
}

function fillWith(buffer: Uint8Array, pattern: Uint8Array): void {
  buffer.set(pattern);
  for (let filled = pattern.length; filled < buffer.length; filled *= 2) {
    buffer.copyWithin(filled, 0, filled);
  }
}
