/** SHAKE256 and SHA3-512 (FIPS 202) over a stream, on the core's sponge. */

import { fastestEngine } from '../engine/choose.ts';
import { type ConcurrentHashing, type FileRange, HASH_STATE_BYTES } from '../engine/engine.ts';

const DIGEST_BYTES = 64;
const SHAKE256_RATE = 136;
const SHA3_512_RATE = 72;
/** SHA-3's domain bits with the first bit of the padding, and the padding's last bit. */
const SHA3_PADDING = { first: 0x06, last: 0x80 };
const BLOCKS_PER_CALL = 64;

export interface Hash {
  update(bytes: Uint8Array): unknown;
  /** The same, to be awaited. It needs the bytes until then. */
  updateConcurrently?: ((bytes: Uint8Array) => Promise<void> | undefined) | undefined;
  /** The same for bytes that other threads read. False if it took none, and must be given them. */
  updateFromFile?(range: FileRange): Promise<boolean>;
  /** After concurrent updates, this comes before the digest. */
  settle?(): Promise<void>;
  digest(): Uint8Array;
}

export interface CopyableHash extends Hash {
  copy(): CopyableHash;
}

export function createShake256(threads?: ConcurrentHashing): Hash {
  const engine = fastestEngine();
  const state = new Uint8Array(HASH_STATE_BYTES);
  return {
    update: (bytes) => engine.resumeShake256(state, bytes, false),
    updateConcurrently: threads && ((bytes) => threads.absorb(state, bytes)),
    digest() {
      engine.resumeShake256(state, new Uint8Array(), true);
      return state.slice(0, DIGEST_BYTES);
    },
  };
}

/**
 * SHA3-512 differs from SHAKE256 only in its padding and its shorter blocks. So each block is filled
 * up with zeros and given to the core's SHAKE256, which is over twice as fast as a library in
 * JavaScript.
 */
export function createSha3(): Hash {
  const engine = fastestEngine();
  const state = new Uint8Array(HASH_STATE_BYTES);
  const blocks = new Uint8Array(BLOCKS_PER_CALL * SHAKE256_RATE);
  let end = 0;
  const room = (): number => SHA3_512_RATE - (end % SHAKE256_RATE);

  function flush(): void {
    engine.resumeShake256(state, blocks.subarray(0, end), false);
    end = 0;
  }

  function update(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; ) {
      const taken = bytes.subarray(at, at + room());
      blocks.set(taken, end);
      at += taken.length;
      end += taken.length + (taken.length === room() ? SHAKE256_RATE - SHA3_512_RATE : 0);
      if (end === blocks.length) {
        flush();
      }
    }
  }

  function digest(): Uint8Array {
    const padding = new Uint8Array(room()).fill(SHA3_PADDING.last, -1);
    padding[0] = (padding[0] as number) | SHA3_PADDING.first;
    update(padding);
    flush();
    return state.slice(0, DIGEST_BYTES);
  }

  return { update, digest };
}
