import { createCipheriv } from 'node:crypto';

const SEED_BYTES = 48;

/** The AES-256 CTR_DRBG of NIST's known-answer files. Returns the function that draws bytes. */
export function nistGenerator(seed: Uint8Array): (length: number) => Buffer {
  let state = Buffer.alloc(SEED_BYTES);

  /** Takes `length` bytes of the key stream, a multiple of 16, and the next 48 as the state. */
  function step(length: number, mixedIn: Uint8Array): Buffer {
    const cipher = createCipheriv('aes-256-ctr', state.subarray(0, 32), state.subarray(32));
    // The counter goes up before each block.
    cipher.update(Buffer.alloc(16));
    const output = cipher.update(Buffer.alloc(length));
    state = cipher.update(mixedIn);
    return output;
  }

  step(0, seed);
  return (length) => step(length, Buffer.alloc(SEED_BYTES));
}
