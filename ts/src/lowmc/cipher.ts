import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import { type Costs, costsOf } from './costs.ts';
import { createKit, type ModuleOption } from './kit.ts';
import { Program, type Results } from './program.ts';
import { type Method, SHAPE_OPTIONS, type Shape, toDesign } from './shape.ts';
import type { Many } from './strings.ts';

export interface LowMCOptions extends Shape, ModuleOption {
  /** All give the same bytes. The default is `reduced`. */
  method?: Method | undefined;
}

export interface LowMC {
  encrypt(block: Bytes, key: Bytes): FreshBytes;
  decrypt(block: Bytes, key: Bytes): FreshBytes;
  /** Bit-sliced. There is a key for each block, or one for all. */
  encryptBatch<Blocks extends Many>(blocks: Blocks, keys: Many): Results<Blocks>;
  decryptBatch<Blocks extends Many>(blocks: Blocks, keys: Many): Results<Blocks>;
  readonly costs: Costs;
}

/** Draws the instance's constants now, which for the largest ones takes minutes. */
export function createLowMC(options: LowMCOptions): LowMC {
  const checked = checkOptions(options, [...SHAPE_OPTIONS, 'method', 'module']);
  const design = toDesign(checked, checked.method);
  const kit = createKit(checked, (core) => core.build_cipher(...design));
  const program = new Program(kit, checked.blockBits, checked.keyBits);
  return {
    encrypt: (block, key) => program.runOne(block, key, false),
    decrypt: (block, key) => program.runOne(block, key, true),
    encryptBatch: (blocks, keys) => program.runMany(blocks, keys, false),
    decryptBatch: (blocks, keys) => program.runMany(blocks, keys, true),
    costs: costsOf(kit),
  };
}
