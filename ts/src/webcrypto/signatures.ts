/** Both read their inputs in the call, so later changes to those cannot matter. */

import { contextOf, toBufferSource, toSetName } from './arguments.ts';
import { failure } from './failures.ts';
import { handleOf, type KeyHandle } from './key.ts';

export async function sign(algorithm: unknown, key: unknown, data: unknown): Promise<ArrayBuffer> {
  const message = toBufferSource(data, 'data');
  const context = contextOf(algorithm);
  return (await handleFor(algorithm, key).sign(message, context)).buffer;
}

export function verify(
  algorithm: unknown,
  key: unknown,
  signature: unknown,
  data: unknown,
): Promise<boolean> {
  const signatureBytes = toBufferSource(signature, 'signature');
  const message = toBufferSource(data, 'data');
  const context = contextOf(algorithm);
  return handleFor(algorithm, key).verify(signatureBytes, message, context);
}

function handleFor(algorithm: unknown, key: unknown): KeyHandle {
  if (Object.prototype.toString.call(key) !== '[object CryptoKey]') {
    throw failure('TypeError', 'key must be a CryptoKey. Make one with generateKey or importKey.');
  }
  const name = toSetName(algorithm);
  const handle = handleOf(key);
  if (handle?.name !== name) {
    const actual = handle?.name ?? 'another algorithm';
    throw failure('InvalidAccessError', `The key is for ${actual}, not for ${name}.`);
  }
  return handle;
}
