import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { type Costs, costsOf, createKit, type ModuleOption } from './kit.ts';
import { createProgram, type Results } from './program.ts';
import { type Method, SHAPE_OPTIONS, type Shape, toDesign } from './shape.ts';
import type { Many } from './strings.ts';

/** An instance of LowMC, and how to compute it. */
export interface LowMCOptions extends Shape, ModuleOption {
  /** How to compute the cipher. It changes the costs, and no result. The default is `reduced`. */
  method?: Method | undefined;
}

/** One instance of the block cipher. */
export interface LowMC {
  /**
   * Encrypts one block. Bit 0 is the top bit of the first byte.
   *
   * @param block `blockBits` bits, padded with zeros to whole bytes.
   * @param key `keyBits` bits, padded likewise.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length, or padding bits that are set.
   */
  encrypt(block: Bytes, key: Bytes): FreshBytes;
  /**
   * Decrypts one block. Bit 0 is the top bit of the first byte.
   *
   * @param block `blockBits` bits, padded with zeros to whole bytes.
   * @param key `keyBits` bits, padded likewise.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length, or padding bits that are set.
   */
  decrypt(block: Bytes, key: Bytes): FreshBytes;
  /**
   * Encrypts many blocks at once, by bit-slicing.
   *
   * @param blocks An array of blocks, or bytes in which they lie end to end.
   * @param keys A key for each block, or one for all: in an array, or end to end.
   * @returns The results, in the form of `blocks`.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length or number of keys, or padding bits that are
   *   set.
   */
  encryptBatch<Blocks extends Many>(blocks: Blocks, keys: Many): Results<Blocks>;
  /**
   * Decrypts many blocks at once, by bit-slicing.
   *
   * @param blocks An array of blocks, or bytes in which they lie end to end.
   * @param keys A key for each block, or one for all: in an array, or end to end.
   * @returns The results, in the form of `blocks`.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong length or number of keys, or padding bits that are
   *   set.
   */
  decryptBatch<Blocks extends Many>(blocks: Blocks, keys: Many): Results<Blocks>;
  /** What encrypting one block takes. */
  readonly costs: Costs;
}

/**
 * Builds any instance of LowMC, secure or not. It draws the constants now, which for the largest
 * instances takes minutes.
 *
 * @param options `blockBits`, `keyBits`, `sboxes` and `rounds`, and optionally `linearLayer`,
 *   `method` and `module`.
 * @throws `ERR_INVALID_ARGUMENT` for an impossible shape, or a bad or unknown option.
 * @example
 * ```js
 * import { createLowMC } from 'picnic-pq/lowmc';
 *
 * const cipher = createLowMC({ blockBits: 128, keyBits: 128, sboxes: 10, rounds: 20 });
 * const block = new TextEncoder().encode('sixteen bytes...');
 * const key = crypto.getRandomValues(new Uint8Array(16));
 * cipher.decrypt(cipher.encrypt(block, key), key); // => block
 * cipher.costs.andGates; // => 600
 * ```
 */
export function createLowMC(options: LowMCOptions): LowMC {
  const checked = checkOptions(options, [...SHAPE_OPTIONS, 'method', 'module']);
  const design = toDesign(checked, checked.method);
  const kit = createKit(checked, (core) => core.build_cipher(...design));
  const program = createProgram(kit, checked.blockBits, checked.keyBits);
  return {
    encrypt: (block, key) => program.runOne(block, key, false),
    decrypt: (block, key) => program.runOne(block, key, true),
    encryptBatch: (blocks, keys) => program.runMany(blocks, keys, false),
    decryptBatch: (blocks, keys) => program.runMany(blocks, keys, true),
    costs: costsOf(kit),
  };
}
