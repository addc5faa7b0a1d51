/** The parameter sets (format.md, section 1). */

import { bytesFor } from './bytes.ts';
import type { LowmcShape } from './lowmc.ts';

export const SALT_BYTES = 32;

type Level = 1 | 3 | 5;
type Variant = 'FS' | 'UR' | 'full';

export interface Parameters extends LowmcShape {
  readonly id: number;
  readonly name: string;
  readonly shake: 'shake128' | 'shake256';
  /** Whether the proof uses Unruh's transform, and so has the values G. */
  readonly unruh: boolean;
  /** T */
  readonly repetitions: number;
  /** u, which is 0 outside picnic3. */
  readonly openedRepetitions: number;
  /** 3rs: the AND gates of one encryption. */
  readonly gates: number;
  /** Z */
  readonly seedBytes: number;
  /** D */
  readonly digestBytes: number;
  /** B */
  readonly blockBytes: number;
  /** A */
  readonly gateBytes: number;
}

const LEVELS = {
  1: { shake: 'shake128', seedBytes: 16, repetitions: 219 },
  3: { shake: 'shake256', seedBytes: 24, repetitions: 329 },
  5: { shake: 'shake256', seedBytes: 32, repetitions: 438 },
} as const;

function zkbppSet(id: number, level: Level, variant: Variant, cipher: LowmcShape): Parameters {
  const gates = 3 * cipher.rounds * cipher.sboxes;
  return {
    id,
    name: `picnic-L${level}-${variant}`,
    unruh: variant === 'UR',
    openedRepetitions: 0,
    ...LEVELS[level],
    ...cipher,
    gates,
    digestBytes: 2 * LEVELS[level].seedBytes,
    blockBytes: bytesFor(cipher.blockBits),
    gateBytes: bytesFor(gates),
  };
}

export const zkbppSets: readonly Parameters[] = [
  zkbppSet(1, 1, 'FS', { blockBits: 128, sboxes: 10, rounds: 20 }),
  zkbppSet(2, 1, 'UR', { blockBits: 128, sboxes: 10, rounds: 20 }),
  zkbppSet(3, 3, 'FS', { blockBits: 192, sboxes: 10, rounds: 30 }),
  zkbppSet(4, 3, 'UR', { blockBits: 192, sboxes: 10, rounds: 30 }),
  zkbppSet(5, 5, 'FS', { blockBits: 256, sboxes: 10, rounds: 38 }),
  zkbppSet(6, 5, 'UR', { blockBits: 256, sboxes: 10, rounds: 38 }),
  zkbppSet(10, 1, 'full', { blockBits: 129, sboxes: 43, rounds: 4 }),
  zkbppSet(11, 3, 'full', { blockBits: 192, sboxes: 64, rounds: 4 }),
  zkbppSet(12, 5, 'full', { blockBits: 255, sboxes: 85, rounds: 4 }),
];

/** picnic3 has the ciphers and sizes of the full sets. */
function kkwSet(
  id: number,
  level: Level,
  repetitions: number,
  openedRepetitions: number,
): Parameters {
  const full = zkbppSets.find(({ name }) => name === `picnic-L${level}-full`) as Parameters;
  return { ...full, id, name: `picnic3-L${level}`, repetitions, openedRepetitions };
}

export const kkwSets: readonly Parameters[] = [
  kkwSet(7, 1, 250, 36),
  kkwSet(8, 3, 419, 52),
  kkwSet(9, 5, 601, 68),
];

export const allSets: readonly Parameters[] = [...zkbppSets, ...kkwSets];

export function parametersOf(nameOrId: string | number): Parameters {
  const found = allSets.find(({ name, id }) => nameOrId === name || nameOrId === id);
  if (found === undefined) {
    throw new Error(`The model has no parameter set ${nameOrId}`);
  }
  return found;
}
