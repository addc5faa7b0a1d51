export {
  createVerifier,
  fingerprint,
  type Verifier,
  type VerifierOptions,
  verify,
} from './verifier.ts';

// These come second, so that a bundle starts with the module's text. In the middle, it would part
// the code by more than gzip looks back.

export type { Bytes } from '../arguments/bytes.ts';
export { parameterSetOf } from '../arguments/key.ts';
export type { BackendName } from '../engine/engine.ts';
export { PicnicError, type PicnicErrorCode } from '../errors.ts';
export type { VerifyOptions } from '../operations/verify.ts';
export type { ParameterSet, ParameterSetName } from '../parameter-sets.ts';
