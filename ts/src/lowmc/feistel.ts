import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { type Costs, costsOf, createKit, type ModuleOption } from './kit.ts';
import { createProgram, type Results } from './program.ts';
import { checkFeistel } from './shape.ts';
import { bytesFor, type Many } from './strings.ts';

/** The shape of a Feistel network. */
export interface FeistelOptions extends ModuleOption {
  /** From 16 to 4096. It must divide into an even number of branches, and at least four. */
  blockBits: number;
  /** The width of a branch, at least 4. */
  branchBits: number;
}

/** An invertible linear map with no key. It is a cipher's building block, not a cipher. */
export interface Feistel {
  /** The number of rounds, which follows from the number of branches. */
  readonly rounds: number;
  /**
   * Maps one block.
   *
   * @param block `blockBits` bits, padded with zeros to whole bytes.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length, or padding bits that are set.
   */
  apply(block: Bytes): FreshBytes;
  /**
   * Undoes `apply`.
   *
   * @param block `blockBits` bits, padded with zeros to whole bytes.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length, or padding bits that are set.
   */
  invert(block: Bytes): FreshBytes;
  /**
   * Maps many blocks at once, by bit-slicing.
   *
   * @param blocks An array of blocks, or bytes in which they lie end to end.
   * @returns The results, in the form of `blocks`.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length, or padding bits that are set.
   */
  applyBatch<Blocks extends Many>(blocks: Blocks): Results<Blocks>;
  /** The rows of the dense matrix: bit i of `apply(x)` is the parity of row i AND x. */
  matrix(): FreshBytes[];
  /** What mapping one block takes. */
  readonly costs: Costs;
}

/**
 * Builds a Fibonacci Feistel network, a cheap linear layer for LowMC. Its constants come from
 * LowMC's own generator, so the same shape always gives the same network.
 *
 * @param options `blockBits` and `branchBits`, and optionally `module`.
 * @throws `ERR_INVALID_ARGUMENT` for an impossible shape, or a bad or unknown option.
 * @example
 * ```js
 * import { createFeistel } from 'picnic-pq/lowmc';
 *
 * const network = createFeistel({ blockBits: 128, branchBits: 16 });
 * const block = new TextEncoder().encode('sixteen bytes...');
 * network.invert(network.apply(block)); // => block
 * network.rounds; // => 6
 * ```
 */
export function createFeistel(options: FeistelOptions): Feistel {
  const checked = checkOptions(options, ['blockBits', 'branchBits', 'module']);
  const { blockBits, branchBits } = checked;
  checkFeistel(blockBits, branchBits, 'branchBits');
  const kit = createKit(checked, (core) => core.build_layer(blockBits, branchBits));
  const program = createProgram(kit, blockBits, 0);
  const noKey = new Uint8Array();
  return {
    rounds: kit.run((core) => core.count_feistel_rounds(blockBits / branchBits / 2)),
    apply: (block) => program.runOne(block, noKey, false),
    invert: (block) => program.runOne(block, noKey, true),
    applyBatch: (blocks) => program.runMany(blocks, [], false),
    matrix() {
      const identity = squareMatrix(blockBits, (row, column) => row === column);
      const columns = program.runMany(identity, [], false);
      return squareMatrix(blockBits, (row, column) => hasBit(columns[column] as Uint8Array, row));
    },
    costs: costsOf(kit),
  };
}

const maskOf = (bit: number): number => 0x80 >> (bit % 8);

function hasBit(bytes: Uint8Array, bit: number): boolean {
  return ((bytes[bit >> 3] as number) & maskOf(bit)) !== 0;
}

function squareMatrix(size: number, isSet: (row: number, column: number) => boolean): FreshBytes[] {
  return Array.from({ length: size }, (_, row) => {
    const bytes = new Uint8Array(bytesFor(size));
    for (let column = 0; column < size; column++) {
      bytes[column >> 3] =
        (bytes[column >> 3] as number) | (isSet(row, column) ? maskOf(column) : 0);
    }
    return bytes;
  });
}
