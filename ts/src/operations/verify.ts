import { type Bytes, toBytes } from '../arguments/bytes.ts';
import { contextPrefix } from '../arguments/context.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import type { VerifyingEngine } from '../engine/engine.ts';

export interface VerifyOptions {
  /** The context that was given to `sign`. */
  context?: Bytes | undefined;
}

export function verifyWith(
  engine: VerifyingEngine,
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  options: VerifyOptions = {},
): boolean {
  const { context } = checkOptions(options, ['context']);
  const signatureBytes = toBytes(signature, 'signature');
  const messageBytes = toBytes(message, 'message');
  const key = toKey(publicKey, 'publicKey', [signatureBytes, messageBytes], engine.schemeWithId);
  const signed = [contextPrefix(context), messageBytes];
  // Engines have room for the longest valid signature and no more.
  if (signatureBytes.length > key.scheme.set.lengths.maxSignature) {
    return false;
  }
  return engine.verify(signatureBytes, signed, key);
}
