/**
 * SHA-512 (FIPS 180-4) over a stream, with its blocks in wasm/sha512.c. Web Crypto has it too, but
 * only for a message that is whole in memory.
 */

import { chooseEngine } from '../../engine/choose.ts';
import type { ConcurrentHashing, MessageParts } from '../../engine/engine.ts';
import { resumeSha512 } from '../../engine/wasm/engine.ts';
import { fromHex } from '../bytes.ts';
import type { CopyableHash } from '../keccak.ts';
import { INITIAL_STATE } from './sha512-constants.generated.ts';

const BLOCK_BYTES = 128;
const DIGEST_BYTES = 64;
const LENGTH_BYTES = 16;

export function createSha512(threads?: ConcurrentHashing): CopyableHash {
  return resume(fromHex(INITIAL_STATE), new Uint8Array(BLOCK_BYTES), 0, threads);
}

function resume(
  state: Uint8Array,
  partial: Uint8Array,
  lengthSoFar: number,
  threads?: ConcurrentHashing,
): CopyableHash {
  const engine = chooseEngine('wasm-simd');
  const absorbElsewhere = threads?.absorbSha512;
  let length = lengthSoFar;

  /** Keeps what is left over. */
  function wholeBlocksWith(bytes: Uint8Array): MessageParts {
    const filled = length % BLOCK_BYTES;
    length += bytes.length;
    const end = bytes.length - (length % BLOCK_BYTES);
    if (end <= 0) {
      partial.set(bytes, filled);
      return [];
    }
    const start = partial.slice(0, filled);
    partial.set(bytes.subarray(end));
    return [start, bytes.subarray(0, end)];
  }

  const update = (bytes: Uint8Array) => resumeSha512(engine, state, wholeBlocksWith(bytes));

  function digest(): Uint8Array {
    update(paddingFor(length));
    return state.slice(0, DIGEST_BYTES).reverse();
  }

  return {
    update,
    updateConcurrently:
      absorbElsewhere && ((bytes) => absorbElsewhere(state, wholeBlocksWith(bytes))),
    digest,
    copy: () => resume(state.slice(), partial.slice(), length),
  };
}

/** What follows a message of `length` bytes (section 5.1.2). It ends with the length in bits. */
function paddingFor(length: number): Uint8Array {
  const gap = BLOCK_BYTES - ((length + LENGTH_BYTES) % BLOCK_BYTES);
  const padding = new Uint8Array(gap + LENGTH_BYTES);
  padding[0] = 0x80;
  new DataView(padding.buffer).setBigUint64(padding.length - 8, 8n * BigInt(length));
  return padding;
}
