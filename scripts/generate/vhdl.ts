/** Generates the coprocessor's LowMC constants, in the order of core/vhdl/lowmc/lowmc_steps.vhd. */

import type { Vector } from '../../tests/model/gf2.ts';
import type { LowmcShape } from '../../tests/model/lowmc.ts';
import { reduceLowmc } from '../vhdl/reduce-lowmc.ts';
import { NOTICE, writeOrCheck } from './generated-file.ts';

const SHAPES: Record<number, LowmcShape> = {
  1: { blockBits: 128, sboxes: 10, rounds: 20 },
  5: { blockBits: 256, sboxes: 10, rounds: 38 },
};

/** The fewest that serve every round of both ciphers. */
const DENSE_COLUMNS = 37;

/** Bit 0 comes first. */
function literalOf(vector: Vector, bits: number): string {
  const digits = [...vector.toString(2).padStart(bits, '0')].reverse().join('');
  return `x"${BigInt(`0b${digits}`)
    .toString(16)
    .padStart(bits / 4, '0')}"`;
}

function tableOf(level: string, shape: LowmcShape): string {
  const literals = reduceLowmc(shape, DENSE_COLUMNS)
    .flatMap((step) => [...step.stateRows, ...step.keyRows, step.constant, ...step.denseColumns])
    .map((vector) => `    ${literalOf(vector, shape.blockBits)}`);
  const range = `0 to ${literals.length - 1}`;
  return `  type level_${level}_vectors_t is array (${range}) of std_ulogic_vector(${shape.blockBits - 1} downto 0);

  constant level_${level}_vectors : level_${level}_vectors_t := (
${literals.join(',\n')}
  );`;
}

writeOrCheck(
  'core/vhdl/lowmc/lowmc_constants.generated.vhd',
  `-- ${NOTICE}

library ieee;
  use ieee.std_logic_1164.all;

package lowmc_constants is

  constant dense_columns : positive := ${DENSE_COLUMNS};

${Object.entries(SHAPES)
  .map(([level, shape]) => tableOf(level, shape))
  .join('\n\n')}

end package lowmc_constants;
`,
);
