/** Generates SWIFFTX's constants, for the core and for the shader. */

import {
  byteTransform,
  DEGREE,
  MODULUS,
  range,
  twist,
  WORDS,
} from '../../ts/src/lattice/swifftx/field.ts';
import { NOTICE, wrapped, writeOrCheck } from './generated-file.ts';
import { matricesFromPi, SBOX } from './swifftx-constants.ts';

const FINAL_WORDS = 9;

const matrices = matricesFromPi();

const centred = (value: number): number => (value > MODULUS / 2 ? value - MODULUS : value);

function rows(table: number[][], indent: string): string {
  return table.map((row) => `${indent}{\n${wrapped(row, `${indent}  `)}\n${indent}},`).join('\n');
}

// core/c/lattice/kernel/swifft_types.h describes these layouts.
const twists = range(8).map((position) =>
  range(16).map((lane) => centred(twist(position, lane >> 1))),
);
const byteTransforms = range(256).flatMap((byte) =>
  range(8).flatMap((point) => [0, centred(byteTransform(byte, point))]),
);
const pairedMatrices = matrices.map((matrix) =>
  range(WORDS / 2).map((pair) =>
    range(2 * DEGREE).map((lane) => centred(matrix[2 * pair + (lane % 2)][lane >> 1])),
  ),
);
const finalKey = matrices[1]
  .slice(0, FINAL_WORDS)
  .map((row) => [...row.map((value) => -value & 255), ...row.map((value) => value & 255)]);

writeOrCheck(
  'core/c/lattice/swifftx/constants.generated.c',
  `/* ${NOTICE} */
/* clang-format off */
#include "lattice/swifftx/constants.h"

const swifft_tables swifftx_tables = {
  .twists = {
${rows(twists, '    ')}
  },
  .byte_transforms = {
${wrapped(byteTransforms, '    ')}
  },
};

const swifft_matrix swifftx_matrices[SWIFFT_MATRICES] = {
${pairedMatrices.map((matrix) => `  {{\n${rows(matrix, '    ')}\n  }},`).join('\n')}
};

const swifft_rotations swifftx_final_key[SWIFFT_FINAL_WORDS] = {
${rows(finalKey, '  ')}
};

const uint8_t swifftx_sbox[256] = {
${wrapped(SBOX, '  ')}
};
`,
);

writeOrCheck(
  'ts/src/lattice/gpu/constants.generated.ts',
  `/* ${NOTICE} */

/** By matrix, word and element. */
// biome-ignore format: a table
export const MATRIX_ENTRIES: readonly number[] = [
${wrapped(matrices.flat(2), '  ')}
];

// biome-ignore format: a table
export const SBOX: readonly number[] = [
${wrapped(SBOX, '  ')}
];
`,
);
