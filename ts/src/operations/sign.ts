import {
  type Bytes,
  copy,
  type FreshBytes,
  toBytes,
  toBytesOfLength,
  unshared,
} from '../arguments/bytes.ts';
import { contextPrefix } from '../arguments/context.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scheme } from '../parameter-sets.ts';
import { randomBytes } from '../random.ts';

export interface SignOptions {
  /** 1 to 255 bytes that name what the signature is for. `verify` needs the same ones. */
  context?: Bytes | undefined;
  /**
   * Replaces the fresh random bytes that each signature mixes in: 32, 48 or 64 bytes at levels
   * 1, 3 and 5, or `false` for a deterministic signature.
   */
  extraEntropy?: false | Bytes | undefined;
}

export function signWith(
  engine: Engine,
  message: Bytes,
  secretKey: Bytes,
  options: SignOptions = {},
): FreshBytes {
  const { context, extraEntropy } = checkOptions(options, ['context', 'extraEntropy']);
  const messageBytes = toBytes(message, 'message');
  const key = toKey(secretKey, 'secretKey', [messageBytes], engine.schemeWithId);
  // Signing reads the message twice. If it changed in between, two signatures could share seeds
  // and reveal the key.
  const signed = [contextPrefix(context), unshared(messageBytes)];
  const entropy = entropyFor(key.scheme, extraEntropy);
  try {
    return engine.sign(signed, key, entropy);
  } finally {
    entropy.fill(0);
  }
}

/** Always a copy, so that it can be wiped. */
function entropyFor({ entropyBytes }: Scheme, choice: SignOptions['extraEntropy']): Uint8Array {
  if (choice === undefined) {
    return randomBytes(entropyBytes);
  }
  if (choice === false) {
    return new Uint8Array();
  }
  return copy(toBytesOfLength(choice, 'extraEntropy', entropyBytes));
}
