/** What Web Crypto asks of a JSON Web Key, beyond the key in it. */

import { isErrorNamed } from '../errors.ts';
import { isBytes, isObject } from './arguments.ts';
import { failure } from './failures.ts';
import type { KeyAttributes } from './key.ts';
import type { PicnicJsonWebKey } from './types.ts';

export function toJsonWebKey(value: unknown): PicnicJsonWebKey {
  if (!isObject(value) || isBytes(value)) {
    throw failure('TypeError', "The format 'jwk' takes an object. Parse JSON text first.");
  }
  return value;
}

/** Refuses a JWK that does not allow a key with these attributes. */
export function checkJsonWebKey(jwk: PicnicJsonWebKey, attributes: KeyAttributes): void {
  const { name, extractable, usages } = attributes;
  if (jwk.kty !== 'AKP') {
    throw failure('DataError', 'The "kty" of a Picnic JWK must be "AKP".');
  }
  if (jwk.alg !== name) {
    throw failure('DataError', `The JWK's "alg" must be "${name}", the algorithm asked for.`);
  }
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== 'sig') {
    throw failure('DataError', 'The "use" of a Picnic JWK must be "sig".');
  }
  if (jwk.key_ops !== undefined) {
    checkOperations(jwk.key_ops, usages);
  }
  if (extractable && jwk.ext !== undefined && !jwk.ext) {
    throw failure('DataError', 'The JWK\'s "ext" is false, so the key cannot be extractable.');
  }
}

/** JSON from `unwrapKey`. */
export function parseJsonWebKey(bytes: Uint8Array): PicnicJsonWebKey {
  const value = parseJson(new TextDecoder().decode(bytes));
  if (!isObject(value)) {
    throw failure('DataError', 'The unwrapped key is not a JWK. Check the format.');
  }
  return value;
}

/** The parser's error is dropped, because it may quote the secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (isErrorNamed(error, 'SyntaxError')) {
      return undefined;
    }
    throw error;
  }
}

function checkOperations(operations: unknown, usages: readonly string[]): void {
  if (!Array.isArray(operations) || new Set(operations).size !== operations.length) {
    throw failure('DataError', 'The JWK\'s "key_ops" must be a list without repeats.');
  }
  const missing = usages.find((usage) => !operations.includes(usage));
  if (missing) {
    throw failure('DataError', `The JWK's "key_ops" does not allow '${missing}'.`);
  }
}
