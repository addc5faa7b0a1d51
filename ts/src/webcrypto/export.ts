import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { publicKeyToJwk, secretKeyToJwk } from '../formats/keys/jwk.ts';
import { encodePkcs8 } from '../formats/keys/pkcs8.ts';
import { encodePublicKeyInfo } from '../formats/keys/public-key-info.ts';
import { type Format, toFormat } from './arguments.ts';
import { failingAs, failure } from './failures.ts';
import type { KeyHandle, KeyKind } from './key.ts';
import type { PicnicJsonWebKey } from './types.ts';

interface Encoder {
  readonly type: KeyKind;
  encode(key: Key): FreshBytes;
}

const ENCODERS: Partial<Record<Format, Encoder>> = {
  spki: { type: 'public', encode: encodePublicKeyInfo },
  pkcs8: { type: 'private', encode: encodePkcs8 },
  'raw-public': { type: 'public', encode: ({ bytes }) => copy(bytes) },
  'raw-private': { type: 'private', encode: ({ bytes }) => copy(bytes) },
};

export function exportKey(keyFormat: unknown, handle: KeyHandle): ArrayBuffer | PicnicJsonWebKey {
  const format = toFormat(keyFormat);
  return format === 'jwk' ? exportJwk(handle) : exportBytes(format, handle).buffer;
}

export function exportJwk(handle: KeyHandle): PicnicJsonWebKey {
  const jwk = withRawKey(handle, handle.type === 'private' ? secretKeyToJwk : publicKeyToJwk);
  return { ...jwk, key_ops: [...handle.usages], ext: handle.extractable };
}

export function exportBytes(format: Format, handle: KeyHandle): FreshBytes {
  return withRawKey(handle, (key) => {
    const encoder = ENCODERS[format];
    if (!encoder) {
      const formats = Object.keys(ENCODERS).join(', ');
      throw failure('NotSupportedError', `A Picnic key is exported as ${formats} or jwk.`);
    }
    if (encoder.type !== handle.type) {
      throw failure(
        'InvalidAccessError',
        `The format '${format}' is for ${encoder.type} keys, and this one is ${handle.type}.`,
      );
    }
    return encoder.encode(key);
  });
}

function withRawKey<Result>(handle: KeyHandle, use: (key: Key) => Result): Result {
  const bytes = handle.extract();
  const kind = handle.type === 'private' ? 'secretKey' : 'publicKey';
  try {
    return failingAs('OperationError', () => use(toKey(bytes, kind)));
  } finally {
    bytes.fill(0);
  }
}
