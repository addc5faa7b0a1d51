/**
 * Any LowMC instance, and the papers' ways to make it cheap. For study.
 *
 * @module picnic-pq/lowmc
 */

export { PicnicError, type PicnicErrorCode } from '../errors.ts';
export { createLowMC, type LowMC, type LowMCOptions } from './cipher.ts';
export {
  createExperimentalSigner,
  type ExperimentalSigner,
  type ExperimentalSignerOptions,
  picnic384,
  picnic512,
} from './experimental.ts';
export { createFeistel, type Feistel, type FeistelOptions } from './feistel.ts';
export type { Costs } from './kit.ts';
export type { LinearLayer, Method } from './shape.ts';
