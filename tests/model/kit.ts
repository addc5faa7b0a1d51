/** LowMC of any shape, and the Fibonacci Feistel network, straight from their description. */

import { bitsAt, type Matrix, rank, type Vector } from './gf2.ts';
import { GrainStream } from './grain.ts';
import { SboxLayer } from './sbox.ts';

export interface Shape {
  readonly blockBits: number;
  readonly keyBits: number;
  readonly sboxes: number;
  readonly rounds: number;
  readonly linearLayer?: 'standard' | 'invertible' | { feistelBranchBits: number };
}

type Layer = (state: Vector) => Vector;

/** For a matrix of any width. */
export function times(matrix: Matrix, vector: Vector): Vector {
  const parity = (bits: Vector) => bits.toString(2).replaceAll('0', '').length % 2;
  return BigInt(
    `0b${matrix
      .map((row) => parity(row & vector))
      .reverse()
      .join('')}`,
  );
}

function drawFullRank(stream: GrainStream, rows: number, columns: number): Matrix {
  for (;;) {
    const matrix = Array.from({ length: rows }, () => stream.nextVector(columns));
    if (rank(matrix) === Math.min(rows, columns)) {
      return matrix;
    }
  }
}

/** One extra 0, and then the Fibonacci numbers up to the last that is not above b. */
export function feistelRotations(b: number): number[] {
  const rotations = [0];
  for (let [current, next] = [0, 1]; current <= b; [current, next] = [next, current + next]) {
    rotations.push(current);
  }
  return rotations;
}

/** The network on any kind of branch. `mix` gives what a branch becomes when another is added. */
export function runFeistel<Branch>(
  input: Branch[],
  mix: (target: Branch, source: Branch, round: number, i: number) => Branch,
): Branch[] {
  const b = input.length / 2;
  let [left, right] = [input.slice(0, b), input.slice(b)];
  for (const [round, rotation] of feistelRotations(b).entries()) {
    for (let i = 0; i < b; i++) {
      right[(i + rotation) % b] = mix(right[(i + rotation) % b], left[i], round, i);
    }
    [left, right] = [right, left];
  }
  return [...left, ...right];
}

export function drawFeistel(stream: GrainStream, blockBits: number, w: number): Layer {
  const b = blockBits / w / 2;
  const matrices = feistelRotations(b).map(() =>
    Array.from({ length: b }, () => drawFullRank(stream, w, w)),
  );
  return (state) => {
    const branches = Array.from({ length: 2 * b }, (_, i) => bitsAt(state, i * w, w));
    return runFeistel(
      branches,
      (target, source, round, i) => target ^ times(matrices[round][i], source),
    ).reduceRight((joined, branch) => (joined << BigInt(w)) | branch);
  };
}

function drawLayer(stream: GrainStream, { blockBits, sboxes, linearLayer }: Shape): Layer {
  if (typeof linearLayer === 'object') {
    return drawFeistel(stream, blockBits, linearLayer.feistelBranchBits);
  }
  for (;;) {
    const matrix = drawFullRank(stream, blockBits, blockBits);
    const corner = matrix.slice(3 * sboxes).map((row) => row >> BigInt(3 * sboxes));
    if (linearLayer !== 'invertible' || rank(corner) === corner.length) {
      return (state) => times(matrix, state);
    }
  }
}

export function drawCipher(shape: Shape): (plaintext: Vector, key: Vector) => Vector {
  const { blockBits, keyBits, rounds } = shape;
  const stream = new GrainStream();
  const layers = Array.from({ length: rounds }, () => drawLayer(stream, shape));
  const constants = Array.from({ length: rounds }, () => stream.nextVector(blockBits));
  const keys = Array.from({ length: rounds + 1 }, () => drawFullRank(stream, blockBits, keyBits));
  const sboxes = new SboxLayer(shape.sboxes);

  return (plaintext, key) => {
    let state = plaintext ^ times(keys[0], key);
    for (const [round, layer] of layers.entries()) {
      const { v, w } = sboxes.gateInputs(state);
      state = layer(sboxes.output(state, v & w)) ^ constants[round] ^ times(keys[round + 1], key);
    }
    return state;
  };
}
