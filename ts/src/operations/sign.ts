import { type Bytes, copy, toBytes, toBytesOfLength, unshared } from '../arguments/bytes.ts';
import { contextPrefix, toContext } from '../arguments/context.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scheme, schemeWithId } from '../parameter-sets.ts';
import { randomBytes } from '../runtime/random.ts';

/** What a signature is for, and its randomness. */
export interface SignOptions {
  /**
   * 1 to 255 bytes that name what the signature is for. `verify` needs the same ones. By default
   * there is no context.
   */
  context?: Bytes | undefined;
  /**
   * By default each signature mixes in fresh random bytes. Pass your own instead (32, 48 or 64 bytes,
   * at security level 1, 3 or 5), or `false` for a deterministic signature. Bytes that copy the
   * end of the secret key are refused.
   */
  extraEntropy?: false | Bytes | undefined;
}

interface Signing<Result> extends Pick<Engine, 'schemeWithId'> {
  sign(...inputs: Parameters<Engine['sign']>): Result;
}

export function signWith<Result>(
  engine: Signing<Result>,
  message: Bytes,
  secretKey: Bytes,
  options: SignOptions = {},
): Result {
  const known = checkOptions(options, ['context', 'extraEntropy']);
  const checked = checkSignArguments(message, secretKey, known, engine.schemeWithId);
  // Signing reads the message twice. If it changed in between, two signatures could share seeds
  // and reveal the key.
  const signed = [contextPrefix(checked.context), unshared(checked.message)];
  const entropy = entropyFor(checked.key.scheme, checked.extraEntropy);
  try {
    return engine.sign(signed, checked.key, entropy);
  } finally {
    entropy.fill(0);
  }
}

/** Views of the caller's bytes: nothing is copied, so a refusal leaves nothing to wipe. */
export function checkSignArguments(
  message: Bytes,
  secretKey: Bytes,
  { context, extraEntropy }: SignOptions,
  findScheme?: typeof schemeWithId,
) {
  const messageBytes = toBytes(message, 'message');
  const key = toKey(secretKey, 'secretKey', [messageBytes], findScheme);
  return {
    message: messageBytes,
    key,
    context: toContext(context),
    extraEntropy:
      extraEntropy === undefined || extraEntropy === false
        ? extraEntropy
        : toBytesOfLength(extraEntropy, 'extraEntropy', key.scheme.entropyBytes),
  };
}

/** Always a copy, so that it can be wiped. */
function entropyFor({ entropyBytes }: Scheme, choice: Uint8Array | false | undefined): Uint8Array {
  if (choice === undefined) {
    return randomBytes(entropyBytes);
  }
  return choice === false ? new Uint8Array() : copy(choice);
}
