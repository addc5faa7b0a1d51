/**
 * Keys as PEM, DER and JWK, alone or in sets.
 *
 * @module picnic-pq/keys
 */

import { type Bytes, copy, type FreshBytes } from '../arguments/bytes.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import { LABELS } from '../formats/files/item-kinds.ts';
import { toPem } from '../formats/files/pem.ts';
import { kindOfContents } from '../formats/files/read-items.ts';
import { selectOne } from '../formats/files/select-items.ts';
import {
  checkPurpose,
  type Jwk,
  type KeyInput,
  publicKeyToJwk,
  secretKeyFromJwk,
  secretKeyToJwk,
} from '../formats/keys/jwk.ts';
import type { Passphrase } from '../formats/keys/passphrase.ts';
import { decodePkcs8, encodePkcs8 } from '../formats/keys/pkcs8.ts';
import { encodePublicKeyInfo } from '../formats/keys/public-key-info.ts';
import { getPublicKey } from '../operations/picnic.ts';
import { decryptSecretKey, encryptPkcs8 } from './encryption.ts';
import { publicKeyIn } from './public-key.ts';

export { identify } from '../formats/files/identify.ts';
export type { Kind } from '../formats/files/item-kinds.ts';
export { exportKeySet, importKeySet, type KeySet } from './key-set.ts';
export type { Jwk };

/** What each format gives. */
export interface KeyFormats {
  /** Text with a BEGIN and an END line. */
  pem: string;
  /** The bytes that the PEM holds. */
  der: FreshBytes;
  /** An object for `JSON.stringify`. */
  jwk: Jwk;
}

/** For a secret key that is stored encrypted. */
export interface PassphraseOptions {
  /** Text, which is encoded as UTF-8, or bytes. It must not be empty. */
  passphrase?: Passphrase | undefined;
}

/**
 * Writes a public key as a SubjectPublicKeyInfo or a JWK.
 *
 * @param publicKey The raw key, as `keygen` gives it.
 * @param format `'pem'` for a string, `'der'` for bytes or `'jwk'` for an object.
 * @throws `ERR_INVALID_KEY` if the key is malformed, or is a secret key.
 * @throws `ERR_INVALID_ARGUMENT` if the key is not bytes, or the format is unknown.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { exportPublicKey } from 'picnic-pq/keys';
 *
 * const pem = exportPublicKey(keygen().publicKey, 'pem');
 * pem.startsWith('-----BEGIN PUBLIC KEY-----'); // => true
 * ```
 */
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

/**
 * Reads a public key, and detects its format. A public key has no checksum, so a damaged
 * one may import as another: compare its `fingerprint`.
 *
 * @param input PEM, DER, a JWK or a raw key, also in base64 or hex: as text, as the bytes of a
 *   file, or as an object.
 * @returns The raw key, as `verify` takes it.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one key.
 * @throws `ERR_INVALID_KEY` if the key is malformed, secret, labelled with the wrong parameter
 *   set, or a JWK that is not for verifying.
 * @throws `ERR_UNSUPPORTED_ALGORITHM` if it is not a Picnic key.
 * @throws `ERR_INVALID_ARGUMENT` if the input is not text, bytes or an object.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { exportPublicKey, importPublicKey } from 'picnic-pq/keys';
 *
 * const { publicKey } = keygen();
 * importPublicKey(exportPublicKey(publicKey, 'pem')); // => publicKey
 * ```
 */
export function importPublicKey(input: KeyInput): FreshBytes {
  return publicKeyIn(selectOne(input, 'The key', ['public key']));
}

/**
 * Writes a secret key as PKCS#8 or a JWK, after checking that it can sign.
 *
 * @param secretKey The raw key, as `keygen` gives it.
 * @param format `'pem'` for a string, `'der'` for bytes or `'jwk'` for an object.
 * @param options A `passphrase` encrypts the key, with PBKDF2 and AES-256-CBC. That needs
 *   `crypto.subtle`.
 * @throws `ERR_INVALID_KEY` if the key is malformed or public, or if its secret and public parts do
 *   not match.
 * @throws `ERR_INVALID_ARGUMENT` for an unknown format or option, an empty passphrase, or a
 *   passphrase with a JWK.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { exportSecretKey } from 'picnic-pq/keys';
 *
 * const pem = await exportSecretKey(keygen().secretKey, 'pem', { passphrase: 'ask the user' });
 * pem.startsWith('-----BEGIN ENCRYPTED PRIVATE KEY-----'); // => true
 * ```
 */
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

/**
 * Reads a secret key, and checks that it can sign.
 *
 * @param input PEM, DER, a JWK or a raw key, also in base64 or hex: as text, as the bytes of a
 *   file, or as an object.
 * @param options The `passphrase` of an encrypted key. Any other key ignores it.
 * @returns The raw key, as `sign` takes it.
 * @throws `ERR_PASSPHRASE_REQUIRED` if the key is encrypted and there is no passphrase.
 * @throws `ERR_WRONG_PASSPHRASE` if the passphrase is wrong, or the encrypted key is damaged.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one key.
 * @throws `ERR_INVALID_KEY` if the key is malformed, public or a JWK that is not for signing, or if
 *   its secret and public parts do not match.
 * @throws `ERR_UNSUPPORTED_ALGORITHM` if it is not a Picnic key, or is encrypted in an unknown way.
 * @throws `ERR_INVALID_ARGUMENT` for an input of another type, an unknown option or an empty
 *   passphrase.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { exportSecretKey, importSecretKey } from 'picnic-pq/keys';
 *
 * const { secretKey } = keygen();
 * const pem = await exportSecretKey(secretKey, 'pem', { passphrase: 'ask the user' });
 * await importSecretKey(pem, { passphrase: 'ask the user' }); // => secretKey
 * ```
 */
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
