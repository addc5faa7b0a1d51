/** `picnic-pq/keys`: keys as PEM, DER and JWK. */

import '../formats/no-globals.ts';
import { type Bytes, copy, type FreshBytes } from '../arguments/bytes.ts';
import { toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import { labelOfDer } from '../formats/outline.ts';
import type { Passphrase } from '../formats/passphrase.ts';
import { toPem } from '../formats/pem.ts';
import { decodePublicKeyInfo, encodePublicKeyInfo } from '../formats/public-key-info.ts';
import { getPublicKey } from '../picnic.ts';
import { decryptSecretKey, encryptPkcs8 } from './encryption.ts';
import { type KeyInput, PEM_LABELS, readStoredKey } from './input.ts';
import {
  type Jwk,
  publicKeyFromJwk,
  publicKeyToJwk,
  secretKeyFromJwk,
  secretKeyToJwk,
} from './jwk.ts';
import { decodePkcs8, encodePkcs8 } from './pkcs8.ts';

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
  return format === 'der' ? der : toPem(PEM_LABELS.public, der);
}

/** Reads PEM, DER, a JWK or a raw key: as text, as the bytes of a file, or as an object. */
export function importPublicKey(input: KeyInput): FreshBytes {
  const stored = readStoredKey(input, 'public');
  if ('jwk' in stored) {
    return publicKeyFromJwk(stored.jwk);
  }
  if ('raw' in stored) {
    return copy(toKey(stored.raw, 'publicKey').bytes);
  }
  return decodePublicKeyInfo(stored.der);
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
      return format === 'der' ? copy(pkcs8) : toPem(PEM_LABELS.secret, pkcs8);
    }
    const der = await encryptPkcs8(pkcs8, passphrase);
    return format === 'der' ? der : toPem(PEM_LABELS.encrypted, der);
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
  const stored = readStoredKey(input, 'secret');
  if ('jwk' in stored) {
    return secretKeyFromJwk(stored.jwk);
  }
  if ('raw' in stored) {
    getPublicKey(stored.raw);
    return copy(stored.raw);
  }
  try {
    return labelOfDer(stored.der) === PEM_LABELS.encrypted
      ? await decryptSecretKey(stored.der, passphrase)
      : decodePkcs8(stored.der);
  } finally {
    stored.der.fill(0);
  }
}

function checkFormat(format: string): void {
  if (!['pem', 'der', 'jwk'].includes(format)) {
    throw invalidArgument("format must be 'pem', 'der' or 'jwk'.");
  }
}
