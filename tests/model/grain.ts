/** The bit stream from which LowMC draws its constants (format.md, section 2, steps 1 and 2). */

import type { Vector } from './gf2.ts';

const REGISTER_BITS = 80;
const RING_BITS = 128;
const FIRST_BIT_READ = 240;

export class GrainStream {
  /** b[i] lies at i mod RING_BITS. */
  readonly #ring = new Uint8Array(RING_BITS).fill(1);
  #oldest = 0;

  constructor() {
    for (let index = REGISTER_BITS; index < FIRST_BIT_READ; index++) {
      this.#clock();
    }
  }

  /** The next `length` emitted bits, bit 0 first. */
  nextVector(length: number): Vector {
    let vector = 0n;
    // BigInt operations are slow, so the bits are gathered 16 at a time.
    for (let start = 0; start < length; start += 16) {
      let chunk = 0;
      for (let bit = 0; bit < 16 && start + bit < length; bit++) {
        chunk |= this.#emit() << bit;
      }
      vector |= BigInt(chunk) << BigInt(start);
    }
    return vector;
  }

  /** The last 80 bits that were clocked, earliest first. They decide all that follows. */
  get register(): Vector {
    let bits = 0n;
    for (let offset = 0; offset < REGISTER_BITS; offset++) {
      bits |= BigInt(this.#tap(offset)) << BigInt(offset);
    }
    return bits;
  }

  #emit(): number {
    for (;;) {
      const selector = this.#clock();
      const candidate = this.#clock();
      if (selector === 1) {
        return candidate;
      }
    }
  }

  #clock(): number {
    const next =
      this.#tap(0) ^ this.#tap(13) ^ this.#tap(23) ^ this.#tap(38) ^ this.#tap(51) ^ this.#tap(62);
    this.#ring[(this.#oldest + REGISTER_BITS) % RING_BITS] = next;
    this.#oldest = (this.#oldest + 1) % RING_BITS;
    return next;
  }

  #tap(offset: number): number {
    return this.#ring[(this.#oldest + offset) % RING_BITS];
  }
}
