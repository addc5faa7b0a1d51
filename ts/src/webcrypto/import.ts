import { copy } from '../arguments/bytes.ts';
import { parameterSetOf, toKey } from '../arguments/key.ts';
import { type Jwk, publicKeyFromJwk, secretKeyFromJwk } from '../formats/keys/jwk.ts';
import { checkedSecretKey, decodePkcs8 } from '../formats/keys/pkcs8.ts';
import { decodePublicKeyInfo } from '../formats/keys/public-key-info.ts';
import { keygen } from '../operations/picnic.ts';
import { type ParameterSetName, parameterSets } from '../parameter-sets.ts';
import { type Format, toBufferSource, toFormat, toSetName, toUsages } from './arguments.ts';
import { failingAs, failure } from './failures.ts';
import { checkJsonWebKey, toJsonWebKey } from './jwk.ts';
import { checkUsages, createKey, type KeyAttributes, type KeyKind } from './key.ts';
import type { PicnicJsonWebKey } from './types.ts';

interface Decoder {
  readonly type: KeyKind;
  /** Returns a raw key that nothing else holds. */
  decode(data: Uint8Array, name: ParameterSetName): Uint8Array;
}

const DECODERS: Partial<Record<Format, Decoder>> = {
  spki: { type: 'public', decode: decodePublicKeyInfo },
  pkcs8: { type: 'private', decode: decodePkcs8 },
  'raw-public': { type: 'public', decode: (raw) => toKey(copy(raw), 'publicKey').bytes },
  'raw-private': {
    type: 'private',
    decode: (raw, name) => checkedSecretKey(raw, parameterSets[name]),
  },
  'raw-seed': { type: 'private', decode: (seed, name) => keygen(name, { seed }).secretKey },
};

export function importKey(
  keyFormat: unknown,
  keyData: unknown,
  algorithm: unknown,
  extractable: unknown,
  keyUsages: unknown,
): CryptoKey {
  const format = toFormat(keyFormat);
  const usages = toUsages(keyUsages);
  const wanted = { name: toSetName(algorithm), extractable: Boolean(extractable), usages };
  if (format === 'jwk') {
    const jwk = toJsonWebKey(keyData);
    const attributes = { ...wanted, type: jwk.priv === undefined ? 'public' : 'private' } as const;
    return importWith(attributes, () => decodeJwk(jwk, attributes));
  }
  const data = toBufferSource(keyData, 'keyData');
  const decoder = DECODERS[format];
  if (!decoder) {
    const formats = Object.keys(DECODERS).join(', ');
    throw failure('NotSupportedError', `A Picnic key is imported from ${formats} or jwk.`);
  }
  return importWith({ ...wanted, type: decoder.type }, () => decoder.decode(data, wanted.name));
}

function importWith(attributes: KeyAttributes, decode: () => Uint8Array): CryptoKey {
  const { name, type, usages } = attributes;
  checkUsages(usages, type);
  const bytes = failingAs('DataError', decode);
  try {
    const actual = parameterSetOf(bytes).name;
    if (actual !== name) {
      throw failure('DataError', `This is a ${actual} key, not a ${name} key.`);
    }
    if (type === 'private' && usages.length === 0) {
      throw failure('SyntaxError', "A private Picnic key needs the usage 'sign'.");
    }
    return createKey(bytes, attributes);
  } catch (error) {
    bytes.fill(0);
    throw error;
  }
}

function decodeJwk(jwk: PicnicJsonWebKey, attributes: KeyAttributes): Uint8Array {
  checkJsonWebKey(jwk, attributes);
  return attributes.type === 'private'
    ? secretKeyFromJwk(jwk as Jwk)
    : publicKeyFromJwk(jwk as Jwk);
}
