/**
 * Making keys, signing messages and verifying them.
 *
 * @module picnic-pq
 */

export type { Bytes } from './arguments/bytes.ts';
export { parameterSetOf } from './arguments/key.ts';
export { availableBackends } from './engine/choose.ts';
export type { BackendName } from './engine/engine.ts';
export { PicnicError, type PicnicErrorCode } from './errors.ts';
export type { KeygenOptions, KeyPair } from './operations/keygen.ts';
export {
  createPicnic,
  fingerprint,
  getPublicKey,
  keygen,
  type Picnic,
  type PicnicOptions,
  sign,
  verify,
} from './operations/picnic.ts';
export type { SignOptions } from './operations/sign.ts';
export type { VerifyOptions } from './operations/verify.ts';
export { type ParameterSet, type ParameterSetName, parameterSets } from './parameter-sets.ts';
