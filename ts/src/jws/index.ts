/**
 * Signed messages with a type, an audience and an expiry.
 *
 * @module picnic-pq/jws
 */

export type { CosignerKeyPair, CosignerKeys } from '../formats/keys/cosigner.ts';
export type { Signer } from '../formats/keys/signing-key.ts';
export type { Claims } from './claims.ts';
export { type SignJwsOptions, signJws } from './sign.ts';
export { type VerifiedJws, type VerifyJwsOptions, verifyJws } from './verify.ts';
