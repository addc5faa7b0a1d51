/** LowMC's S-boxes, all those of a round at once (format.md, section 2, "Encryption"). */

import type { Vector } from './gf2.ts';

/** The two operands of every AND gate of a round, each at its gate's offset. */
export interface GateInputs {
  readonly v: Vector;
  readonly w: Vector;
}

/** The methods are linear, so they serve a share of the state as well as the state itself. */
export class SboxLayer {
  /** Bit 3k for every box k. */
  readonly #firstBits: Vector;
  /** Every bit that passes through a box. */
  readonly #allBits: Vector;

  constructor(boxes: number) {
    this.#firstBits = BigInt(`0b${'001'.repeat(boxes)}`);
    this.#allBits = BigInt(`0b${'111'.repeat(boxes)}`);
  }

  gateInputs(state: Vector): GateInputs {
    const [c, b, a] = this.#split(state);
    return { v: this.#join(a, b, c), w: this.#join(b, c, a) };
  }

  /** The state after the S-boxes, given the results of the AND gates. */
  output(state: Vector, gateResults: Vector): Vector {
    const [c, b, a] = this.#split(state);
    const [ab, bc, ca] = this.#split(gateResults);
    return (state & ~this.#allBits) | this.#join(a ^ b ^ c ^ ab, a ^ b ^ ca, a ^ bc);
  }

  /** Moves each S-box output to the offset of the gate that feeds it. */
  byGate(outputs: Vector): Vector {
    const [first, second, third] = this.#split(outputs);
    return this.#join(first, third, second);
  }

  /** The bits at offsets 3k, 3k+1 and 3k+2, each moved to 3k. */
  #split(bits: Vector): [Vector, Vector, Vector] {
    return [bits & this.#firstBits, (bits >> 1n) & this.#firstBits, (bits >> 2n) & this.#firstBits];
  }

  #join(first: Vector, second: Vector, third: Vector): Vector {
    return first | (second << 1n) | (third << 2n);
  }
}
