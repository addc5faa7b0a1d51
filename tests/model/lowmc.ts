/** The block cipher LowMC and its constants (format.md, section 2). */

import { type Matrix, multiply, rank, type Vector } from './gf2.ts';
import { GrainStream } from './grain.ts';
import { SboxLayer } from './sbox.ts';

export interface LowmcShape {
  /** n: the size of a block and of a key. */
  readonly blockBits: number;
  /** s: the S-boxes in one round. */
  readonly sboxes: number;
  /** r */
  readonly rounds: number;
}

export interface LowmcConstants {
  /** L[0..r-1] */
  linear: Matrix[];
  /** R[0..r-1] */
  roundConstants: Vector[];
  /** K[0..r] */
  keyMatrices: Matrix[];
  /** How many singular draws came before each kept matrix: those of L, then those of K. */
  discarded: number[];
  /** The generator's register between the last of L and the first of R. */
  afterLinear: Vector;
}

const derivedConstants = new Map<string, LowmcConstants>();

/** The constants for blocks of `n` bits and `r` rounds. Callers share the result: do not edit it. */
export function lowmcConstants(n: number, r: number): LowmcConstants {
  const instance = `${n}-${r}`;
  const constants = derivedConstants.get(instance) ?? deriveConstants(n, r);
  derivedConstants.set(instance, constants);
  return constants;
}

function deriveConstants(n: number, r: number): LowmcConstants {
  const stream = new GrainStream();
  const discarded: number[] = [];

  const drawVector = () => stream.nextVector(n);
  const drawInvertibleMatrix = () => {
    for (let singularDraws = 0; ; singularDraws++) {
      const matrix = Array.from({ length: n }, drawVector);
      if (rank(matrix) === n) {
        discarded.push(singularDraws);
        return matrix;
      }
    }
  };

  const linear = Array.from({ length: r }, drawInvertibleMatrix);
  const afterLinear = stream.register;
  const roundConstants = Array.from({ length: r }, drawVector);
  const keyMatrices = Array.from({ length: r + 1 }, drawInvertibleMatrix);
  return { linear, roundConstants, keyMatrices, discarded, afterLinear };
}

export function encrypt(shape: LowmcShape, key: Vector, plaintext: Vector): Vector {
  const { linear, roundConstants, keyMatrices } = lowmcConstants(shape.blockBits, shape.rounds);
  const sboxes = new SboxLayer(shape.sboxes);

  let state = plaintext ^ multiply(keyMatrices[0], key);
  for (let round = 0; round < shape.rounds; round++) {
    const { v, w } = sboxes.gateInputs(state);
    state = multiply(linear[round], sboxes.output(state, v & w));
    state ^= roundConstants[round] ^ multiply(keyMatrices[round + 1], key);
  }
  return state;
}
