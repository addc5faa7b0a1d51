import { type Bytes, toBytes } from '../arguments/bytes.ts';
import { contextPrefix, toContext } from '../arguments/context.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import type { VerifyingEngine } from '../engine/engine.ts';
import type { schemeWithId } from '../parameter-sets.ts';

/** What the signature must have been made for. */
export interface VerifyOptions {
  /** The context that was given to `sign`. */
  context?: Bytes | undefined;
}

interface Verifying<Result> extends Pick<VerifyingEngine, 'schemeWithId'> {
  verify(...inputs: Parameters<VerifyingEngine['verify']>): Result;
}

export function verifyWith<Result>(
  engine: Verifying<Result>,
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  options: VerifyOptions = {},
): Result | false {
  const { context } = checkOptions(options, ['context']);
  const checked = checkVerifyArguments(signature, message, publicKey, context, engine.schemeWithId);
  if (!checked) {
    return false;
  }
  const signed = [contextPrefix(checked.context), checked.message];
  return engine.verify(checked.signature, signed, checked.key);
}

/** Views of the caller's bytes, or nothing if the signature is too long to be valid. */
export function checkVerifyArguments(
  signature: Bytes,
  message: Bytes,
  publicKey: Bytes,
  context: Bytes | undefined,
  findScheme?: typeof schemeWithId,
) {
  const signatureBytes = toBytes(signature, 'signature');
  const messageBytes = toBytes(message, 'message');
  const key = toKey(publicKey, 'publicKey', [signatureBytes, messageBytes], findScheme);
  const contextBytes = toContext(context);
  // Engines have room for the longest valid signature and no more.
  if (signatureBytes.length > key.scheme.set.lengths.maxSignature) {
    return undefined;
  }
  return { signature: signatureBytes, message: messageBytes, key, context: contextBytes };
}
