/** Signing and verifying for callers who await. Both take what they need of their arguments at once. */

import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { fastestEngine } from '../engine/choose.ts';
import type { ConcurrentEngine } from '../engine/engine.ts';
import { type SignOptions, signWith } from './sign.ts';
import { type VerifyOptions, verifyWith } from './verify.ts';

function concurrentEngine(): Pick<ConcurrentEngine, 'sign' | 'verify'> {
  const engine = fastestEngine();
  return engine.concurrent ?? engine;
}

export async function signConcurrently(
  message: Bytes,
  secretKey: Bytes,
  options?: SignOptions,
): Promise<FreshBytes> {
  return signWith(concurrentEngine(), message, secretKey, options);
}

export async function verifyConcurrently(
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  options?: VerifyOptions,
): Promise<boolean> {
  return verifyWith(concurrentEngine(), signature, message, publicKey, options);
}
