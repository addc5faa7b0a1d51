/** Which instances exist, and which of them we build. */

import { checkRange } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';

const LIMITS = { blockBits: 1024, keyBits: 1024, rounds: 1000, feistelBits: 4096 };
const MIN_BRANCH_BITS = 4;
const MIN_BRANCHES = 4;

/** In the order of the core's numbers. */
const METHODS = ['plain', 'reduced-keys', 'reduced'] as const;

/**
 * How the cipher is computed: with full matrices, with reduced round keys, or with reduced linear
 * layers too. All give the same bytes.
 */
export type Method = (typeof METHODS)[number];
/**
 * LowMC's own layers, those of LowMC-I, or a Fibonacci Feistel network with branches of this many
 * bits. Each makes a different cipher.
 */
export type LinearLayer = 'standard' | 'invertible' | { feistelBranchBits: number };

export interface Shape {
  /** The size of a block, from 3 to 1024. */
  blockBits: number;
  /** The size of a key, from 1 to 1024. */
  keyBits: number;
  /** The number of S-boxes in each round, from 1 to a third of `blockBits`. */
  sboxes: number;
  /** The number of rounds, from 1 to 1000. */
  rounds: number;
  /** The default is `standard`. The others make different ciphers. */
  linearLayer?: LinearLayer | undefined;
}

export const SHAPE_OPTIONS = ['blockBits', 'keyBits', 'sboxes', 'rounds', 'linearLayer'] as const;

/** The arguments of the core's `build_cipher`. */
export type Design = [
  blockBits: number,
  keyBits: number,
  sboxes: number,
  rounds: number,
  hasInvertibleCorner: number,
  branchBits: number,
  method: number,
];

export function toDesign(shape: Shape, method: Method = 'reduced'): Design {
  const { blockBits, keyBits, sboxes, rounds, linearLayer = 'standard' } = shape;
  checkRange(blockBits, 'blockBits', 3, LIMITS.blockBits);
  checkRange(keyBits, 'keyBits', 1, LIMITS.keyBits);
  checkRange(rounds, 'rounds', 1, LIMITS.rounds);
  checkRange(sboxes, 'sboxes', 1, Math.floor(blockBits / 3), ', as each takes 3 bits of the block');
  if (!METHODS.includes(method)) {
    throw invalidArgument(`method must be one of: ${METHODS.join(', ')}.`);
  }
  const isInvertible = Number(linearLayer === 'invertible');
  const branchBits = branchBitsOf(linearLayer, blockBits);
  return [blockBits, keyBits, sboxes, rounds, isInvertible, branchBits, METHODS.indexOf(method)];
}

export function checkFeistel(blockBits: number, branchBits: number, name: string): void {
  checkRange(
    blockBits,
    "A Feistel network's blockBits",
    MIN_BRANCHES * MIN_BRANCH_BITS,
    LIMITS.feistelBits,
  );
  const widest = Math.floor(blockBits / MIN_BRANCHES);
  checkRange(branchBits, name, MIN_BRANCH_BITS, widest, `, for at least ${MIN_BRANCHES} branches`);
  if (blockBits % (2 * branchBits) !== 0) {
    throw invalidArgument(
      `The block must be an even number of branches, so twice ${name} must divide blockBits.`,
    );
  }
}

/** Zero for a dense layer. */
function branchBitsOf(layer: LinearLayer, blockBits: number): number {
  if (layer === 'standard' || layer === 'invertible') {
    return 0;
  }
  if (typeof layer !== 'object') {
    throw invalidArgument("linearLayer must be 'standard', 'invertible' or { feistelBranchBits }.");
  }
  const { feistelBranchBits } = checkOptions(layer, ['feistelBranchBits']);
  checkFeistel(blockBits, feistelBranchBits, 'feistelBranchBits');
  return feistelBranchBits;
}
