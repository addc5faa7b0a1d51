/**
 * The verifier alone, for a page or a wallet that must stay small.
 *
 * @module picnic-pq/verify
 */

export type { Bytes } from '../arguments/bytes.ts';
export { parameterSetOf } from '../arguments/key.ts';
export type { BackendName } from '../engine/engine.ts';
export { PicnicError, type PicnicErrorCode } from '../errors.ts';
export type { VerifyOptions } from '../operations/verify.ts';
export type { ParameterSet, ParameterSetName } from '../parameter-sets.ts';
export {
  createVerifier,
  fingerprint,
  type Verifier,
  type VerifierOptions,
  verify,
} from './verifier.ts';
