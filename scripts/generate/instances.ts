/**
 * Generates what the core stores about each LowMC instance: where the singular draws are, where
 * the round constants start, and the digest that its derived circuit must have. All come from the
 * plain model, so the core's check at first use compares two independent derivations.
 */

import { createHash } from 'node:crypto';
import { bitsAt, combine, inverse, type Matrix, unit } from '../../tests/model/gf2.ts';
import { type LowmcShape, lowmcConstants } from '../../tests/model/lowmc.ts';
import { wrapped, writeOrCheckHeader } from './generated-file.ts';

const SHAPES: LowmcShape[] = [
  { blockBits: 128, sboxes: 10, rounds: 20 },
  { blockBits: 192, sboxes: 10, rounds: 30 },
  { blockBits: 256, sboxes: 10, rounds: 38 },
  { blockBits: 129, sboxes: 43, rounds: 4 },
  { blockBits: 192, sboxes: 64, rounds: 4 },
  { blockBits: 255, sboxes: 85, rounds: 4 },
];
const STRIP_COLUMNS = 30;
const REGISTER_BYTES = 10;
const DIGEST_BYTES = 16;
const NUMBERS_PER_LINE = 20;

/** Each row's bits are the key, the plaintext, a constant 1, and the S-box outputs. */
function circuitRows({ blockBits: n, sboxes, rounds }: LowmcShape): Matrix {
  const { linear, roundConstants, keyMatrices } = lowmcConstants(n, rounds);
  const rows: Matrix = [];
  let state = keyMatrices[0].map((key, bit) => key ^ unit(n + bit));
  for (let round = 0; round < rounds; round++) {
    const firstOutput = 2 * n + 1 + rows.length;
    rows.push(...state.slice(0, 3 * sboxes));
    state = state.map((row, bit) => (bit < 3 * sboxes ? unit(firstOutput + bit) : row));
    state = linear[round].map((mixing, bit) => {
      const constant = bitsAt(roundConstants[round], bit, 1) * unit(2 * n);
      return combine(state, mixing) ^ constant ^ keyMatrices[round + 1][bit];
    });
  }
  return [...rows, ...state];
}

/** Some columns of a matrix, in the layout of the core's `bit_matrix`. */
function strips(rows: Matrix, firstColumn: number, columns: number): number[] {
  const words: number[] = [];
  for (let column = 0; column < columns; column += STRIP_COLUMNS) {
    const width = Math.min(STRIP_COLUMNS, columns - column);
    words.push(...rows.map((row) => Number(bitsAt(row, firstColumn + column, width))));
  }
  return words;
}

/** The matrices of core/c/lowmc/circuit.h, in order. */
function circuitWords(shape: LowmcShape): number[] {
  const n = shape.blockBits;
  const gates = 3 * shape.sboxes;
  const rows = circuitRows(shape);
  const matrices = [strips(rows, 0, n), strips(rows, n, n + 1)];
  for (let round = 0; round < shape.rounds; round++) {
    const first = (round + 1) * gates;
    const reached = rows.slice(first, gates === n ? first + n : undefined);
    matrices.push(strips(reached, 2 * n + 1 + round * gates, gates));
  }
  return matrices.flat();
}

/** The matrices of core/c/lowmc/inverse.h, in order. */
function inverseWords({ blockBits: n, rounds }: LowmcShape): number[] {
  const { linear, keyMatrices } = lowmcConstants(n, rounds);
  return [...linear, keyMatrices[0]].flatMap((matrix) => strips(inverse(matrix), 0, n));
}

function shake128(bytes: Uint8Array): Buffer {
  return createHash('shake128', { outputLength: DIGEST_BYTES }).update(bytes).digest();
}

/** The hash of the hashes of four quarters, as the core computes it. */
function digestOf(words: number[]): string {
  const { buffer } = Uint32Array.from(words);
  const quarter = buffer.byteLength / 4;
  const parts = [0, 1, 2, 3].map((at) => shake128(new Uint8Array(buffer, at * quarter, quarter)));
  return initialiser(shake128(Buffer.concat(parts)));
}

function initialiser(bytes: Buffer): string {
  return `{${bytes.toString('hex').replace(/../g, '0x$&, ').slice(0, -2)}}`;
}

function registerBytes(register: bigint): Buffer {
  const byteAt = (index: number) => Number(bitsAt(register, 8 * index, 8));
  return Buffer.from(Array.from({ length: REGISTER_BYTES }, (_, index) => byteAt(index)));
}

function instanceEntry(shape: LowmcShape): string {
  const { discarded, afterLinear } = lowmcConstants(shape.blockBits, shape.rounds);
  const circuit = circuitWords(shape);
  const digests = [`.digest = ${digestOf(circuit)},`];
  if (3 * shape.sboxes === shape.blockBits) {
    digests.push(`.digest_with_inverses = ${digestOf(circuit.concat(inverseWords(shape)))},`);
  }
  return `  [LOWMC_${shape.blockBits}_${shape.rounds}] = {
    .landmarks.discarded = (const uint8_t[]){
${wrapped(discarded, '      ', NUMBERS_PER_LINE)}
    },
    .landmarks.after_linear = {${initialiser(registerBytes(afterLinear))}},
    ${digests.join('\n    ')}
  },`;
}

writeOrCheckHeader(
  'picnic/instances.generated.h',
  `#include "lowmc/derive.h"
#include "picnic/sets.h"

enum { INSTANCE_DIGEST_BYTES = ${DIGEST_BYTES} };

typedef struct {
  lowmc_landmarks landmarks;
  /* Digests of the derived matrices: the circuit alone, and as picnic3 needs it. */
  uint8_t digest[INSTANCE_DIGEST_BYTES];
  uint8_t digest_with_inverses[INSTANCE_DIGEST_BYTES];
} instance_facts;

static const instance_facts instances[] = {
${SHAPES.map(instanceEntry).join('\n')}
};`,
);
