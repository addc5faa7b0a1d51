/**
 * Picnic behind the interface of `crypto.subtle`.
 *
 * @module picnic-pq/webcrypto
 */

export { crypto, subtle } from './crypto.ts';
export { install } from './install.ts';
export type {
  PicnicAlgorithm,
  PicnicCrypto,
  PicnicJsonWebKey,
  PicnicKeyFormat,
  PicnicKeyUsage,
  PicnicSignParams,
  PicnicSubtleCrypto,
} from './types.ts';
