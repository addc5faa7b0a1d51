/**
 * The encoded key travels through the platform's own wrapKey and unwrapKey as an HMAC key, which
 * may hold any bytes. So the platform checks the wrapping key, which needs no `encrypt` usage.
 */

import { ascii, copy } from '../arguments/bytes.ts';
import {
  isBytes,
  isObject,
  nameOf,
  toBufferSource,
  toFormat,
  toSetName,
  toUsages,
} from './arguments.ts';
import { exportBytes, exportJwk } from './export.ts';
import { failure } from './failures.ts';
import { importKey } from './import.ts';
import { parseJsonWebKey } from './jwk.ts';
import type { KeyHandle } from './key.ts';
import type { Platform } from './platform.ts';

const CARRIER = { name: 'HMAC', hash: 'SHA-256' };
const AES_KW_BLOCK_BYTES = 8;
const CIPHER_MEMBERS = ['name', 'iv', 'additionalData', 'tagLength', 'counter', 'length', 'label'];

export async function wrapKey(
  platform: Platform,
  handle: KeyHandle,
  [keyFormat, , wrappingKey, wrapAlgorithm]: unknown[],
): Promise<unknown> {
  const format = toFormat(keyFormat);
  const cipher = copyCipher(wrapAlgorithm);
  const blockBytes = nameOf(cipher) === 'aes-kw' ? AES_KW_BLOCK_BYTES : 1;
  const bytes = format === 'jwk' ? paddedJwk(handle, blockBytes) : exportBytes(format, handle);
  try {
    const carrier = await platform.call('importKey', ['raw', bytes, CARRIER, true, ['sign']]);
    return await platform.call('wrapKey', ['raw', carrier, wrappingKey, cipher]);
  } catch (error) {
    // Node uses the first name for a bad length, and Chromium the second.
    const isCipherFailure = ['OperationError', 'DataError'].includes((error as Error).name);
    if (isCipherFailure && bytes.length % blockBytes !== 0) {
      throw failure(
        'OperationError',
        `AES-KW wraps only multiples of 8 bytes, and this key has ${bytes.length}. ` +
          "Use the format 'jwk', or AES-GCM.",
        error,
      );
    }
    throw error;
  } finally {
    bytes.fill(0);
  }
}

export async function unwrapKey(
  platform: Platform,
  [keyFormat, wrappedKey, unwrappingKey, cipher, algorithm, extractable, keyUsages]: unknown[],
): Promise<CryptoKey> {
  const format = toFormat(keyFormat);
  const wrapped = copy(toBufferSource(wrappedKey, 'wrappedKey'));
  const usages = toUsages(keyUsages);
  const name = toSetName(algorithm);
  const unwrapping = ['raw', wrapped, unwrappingKey, copyCipher(cipher), CARRIER, true, ['sign']];
  const carrier = await platform.call('unwrapKey', unwrapping);
  const bytes = new Uint8Array((await platform.call('exportKey', ['raw', carrier])) as ArrayBuffer);
  try {
    const keyData = format === 'jwk' ? parseJsonWebKey(bytes) : bytes;
    return importKey(format, keyData, name, extractable, usages);
  } finally {
    bytes.fill(0);
  }
}

/** Web Crypto allows spaces after the JSON, to fill the cipher's last block. */
function paddedJwk(handle: KeyHandle, blockBytes: number): Uint8Array {
  const json = JSON.stringify(exportJwk(handle));
  return ascii(json.padEnd(Math.ceil(json.length / blockBytes) * blockBytes));
}

/** The platform reads the parameters only after the call, when the caller may have reused them. */
function copyCipher(algorithm: unknown): unknown {
  if (!isObject(algorithm)) {
    return algorithm;
  }
  const members = CIPHER_MEMBERS.filter((member) => member in algorithm).map((member) => {
    const value = algorithm[member];
    return [member, isBytes(value) ? copy(toBufferSource(value, member)) : value];
  });
  return Object.fromEntries(members);
}
