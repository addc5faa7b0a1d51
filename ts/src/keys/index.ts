/** `picnic-pq/keys`: keys as PEM, DER and JWK. */

import { type Bytes, copy, type FreshBytes } from '../arguments/bytes.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import { kindOfContents } from '../formats/items.ts';
import {
  checkPurpose,
  type Jwk,
  type KeyInput,
  publicKeyFromJwk,
  publicKeyToJwk,
  secretKeyFromJwk,
  secretKeyToJwk,
} from '../formats/jwk.ts';
import { LABELS } from '../formats/kinds.ts';
import type { Passphrase } from '../formats/passphrase.ts';
import { toPem } from '../formats/pem.ts';
import { decodePkcs8, encodePkcs8 } from '../formats/pkcs8.ts';
import { decodePublicKeyInfo, encodePublicKeyInfo } from '../formats/public-key-info.ts';
import { selectOne } from '../formats/select.ts';
import { getPublicKey } from '../operations/picnic.ts';
import { decryptSecretKey, encryptPkcs8 } from './encryption.ts';

export { identify } from '../formats/identify.ts';
export type { Kind } from '../formats/kinds.ts';
export type { Jwk };

/** What each format gives. */
export interface KeyFormats {
  pem: string;
  der: FreshBytes;
  jwk: Jwk;
}

export interface PassphraseOptions {
  passphrase?: Passphrase | undefined;
}

/** A SubjectPublicKeyInfo, or a JWK. */
export function exportPublicKey<Format extends keyof KeyFormats>(
  publicKey: Bytes,
  format: Format,
): KeyFormats[Format];
export function exportPublicKey(publicKey: Bytes, format: string): KeyFormats[keyof KeyFormats] {
  const key = toKey(publicKey, 'publicKey');
  checkFormat(format);
  if (format === 'jwk') {
    return publicKeyToJwk(key);
  }
  const der = encodePublicKeyInfo(key);
  return format === 'der' ? der : toPem(LABELS['public key'][0], der);
}

/** Reads PEM, DER, a JWK or a raw key, also in base64 or hex: as text, as the bytes of a file, or as an object. */
export function importPublicKey(input: KeyInput): FreshBytes {
  const item = selectOne(input, 'The key', ['public key']);
  if (item.form === 'json') {
    checkPurpose(item.json, 'verify');
    return publicKeyFromJwk(item.json);
  }
  const bytes = item.decode();
  return item.form === 'raw' ? copy(toKey(bytes, 'publicKey').bytes) : decodePublicKeyInfo(bytes);
}

/** PKCS#8, which is encrypted if there is a passphrase, or a JWK. */
export function exportSecretKey<Format extends keyof KeyFormats>(
  secretKey: Bytes,
  format: Format,
  options?: PassphraseOptions,
): Promise<KeyFormats[Format]>;
export async function exportSecretKey(
  secretKey: Bytes,
  format: string,
  options: PassphraseOptions = {},
): Promise<KeyFormats[keyof KeyFormats]> {
  const { passphrase } = checkOptions(options, ['passphrase']);
  const key = toKey(secretKey, 'secretKey');
  checkFormat(format);
  if (format === 'jwk') {
    if (passphrase !== undefined) {
      throw invalidArgument("A JWK cannot be encrypted. Use 'pem' or 'der' with a passphrase.");
    }
    return secretKeyToJwk(key);
  }
  // A damaged key must not be stored as if it were a backup.
  getPublicKey(key.bytes);
  const pkcs8 = encodePkcs8(key);
  try {
    if (passphrase === undefined) {
      return format === 'der' ? copy(pkcs8) : toPem(LABELS['secret key'][0], pkcs8);
    }
    const der = await encryptPkcs8(pkcs8, passphrase);
    return format === 'der' ? der : toPem(LABELS['encrypted secret key'][0], der);
  } finally {
    pkcs8.fill(0);
  }
}

/** Reads the same forms as `importPublicKey`, and checks that the key can sign. */
export async function importSecretKey(
  input: KeyInput,
  options: PassphraseOptions = {},
): Promise<FreshBytes> {
  const { passphrase } = checkOptions(options, ['passphrase']);
  const item = selectOne(input, 'The key', ['secret key', 'encrypted secret key']);
  if (item.form === 'json') {
    checkPurpose(item.json, 'sign');
    return secretKeyFromJwk(item.json);
  }
  const bytes = item.decode();
  try {
    if (item.form === 'raw') {
      getPublicKey(bytes);
      return copy(bytes);
    }
    return kindOfContents(item) === 'encrypted secret key'
      ? await decryptSecretKey(bytes, passphrase)
      : decodePkcs8(bytes);
  } finally {
    bytes.fill(0);
  }
}

function checkFormat(format: string): void {
  if (!['pem', 'der', 'jwk'].includes(format)) {
    throw invalidArgument("format must be 'pem', 'der' or 'jwk'.");
  }
}
