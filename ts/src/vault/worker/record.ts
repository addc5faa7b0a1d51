/** A key as it is stored. Users keep these, so version 1 must open for ever. */

import type { FreshBytes } from '../../arguments/bytes.ts';
import { parameterSetOf } from '../../arguments/key.ts';
import { PicnicError } from '../../errors.ts';
import { fromBase64, toBase64 } from '../../formats/base64.ts';
import {
  keyFromPassphrase,
  MAX_ITERATIONS,
  type Passphrase,
  SALT_BYTES,
  spellingsOf,
  unlessBadDecryption,
  WORK_FACTOR,
} from '../../formats/keys/passphrase.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { platformSubtle } from '../../formats/subtle.ts';
import { fingerprint, getPublicKey } from '../../operations/picnic.ts';
import { randomBytes } from '../../runtime/random.ts';
import { type KeyInfo, MAX_LABEL_LENGTH, PURPOSES, type Purpose } from '../protocol.ts';

const VERSION = 1;
const IV_BYTES = 12;
const BASE64_FIELDS = ['publicKey', 'salt', 'iv', 'ciphertext'] as const;

/** Plain JSON, with bytes in base64. */
export interface KeyRecord extends Description, Record<(typeof BASE64_FIELDS)[number], string> {
  readonly version: typeof VERSION;
  readonly iterations: number;
}

export interface Description {
  readonly purpose: Purpose;
  readonly label: string;
  /** Milliseconds since 1970. */
  readonly createdAt: number;
}

interface Unsealed {
  readonly secretKey: FreshBytes;
  /** The form of the passphrase that the record is sealed under. */
  readonly spelling: Passphrase;
}

type Header = Omit<KeyRecord, 'ciphertext'>;

export async function seal(
  secretKey: FreshBytes,
  { purpose, label, createdAt }: Description,
  passphrase: Passphrase,
): Promise<KeyRecord> {
  const header: Header = {
    version: VERSION,
    publicKey: toBase64(getPublicKey(secretKey)),
    purpose,
    label,
    createdAt,
    iterations: WORK_FACTOR.iterations,
    salt: toBase64(randomBytes(SALT_BYTES)),
    iv: toBase64(randomBytes(IV_BYTES)),
  };
  const key = await wrappingKey(header, passphrase);
  const sealed = await platformSubtle().encrypt(cipherFor(header), key, secretKey);
  return { ...header, ciphertext: toBase64(new Uint8Array(sealed)) };
}

export async function unseal(record: KeyRecord, passphrase: Passphrase): Promise<Unsealed> {
  for (const spelling of spellingsOf(passphrase)) {
    const key = await wrappingKey(record, spelling);
    const decrypted = await unlessBadDecryption(
      platformSubtle().decrypt(cipherFor(record), key, bytesOf(record.ciphertext)),
    );
    if (decrypted) {
      return { secretKey: new Uint8Array(decrypted), spelling };
    }
  }
  throw new PicnicError(
    'ERR_WRONG_PASSPHRASE',
    "The passphrase is wrong, or the key's record was changed.",
  );
}

export function describe({ publicKey: text, purpose, label, createdAt }: KeyRecord): KeyInfo {
  const publicKey = bytesOf(text);
  return {
    fingerprint: fingerprint(publicKey),
    publicKey,
    set: parameterSetOf(publicKey).name,
    purpose,
    label,
    createdAt: new Date(createdAt),
  };
}

export function isOfLaterVersion(value: unknown): boolean {
  return (Object(value) as KeyRecord).version > VERSION;
}

/** Checks only the shape. What a record says is authenticated when it is unsealed. */
export function toRecord(value: unknown): KeyRecord {
  const record = Object(value) as KeyRecord;
  if (isOfLaterVersion(record)) {
    throw invalidFormat('The key was stored by a later version of picnic-pq. Update to open it.');
  }
  const isWellFormed =
    record.version === VERSION &&
    PURPOSES.includes(record.purpose) &&
    typeof record.label === 'string' &&
    record.label.length <= MAX_LABEL_LENGTH &&
    Number.isSafeInteger(record.createdAt) &&
    Number.isInteger(record.iterations) &&
    record.iterations >= 1 &&
    record.iterations <= MAX_ITERATIONS &&
    BASE64_FIELDS.every((name) => typeof record[name] === 'string' && fromBase64(record[name]));
  if (!isWellFormed) {
    throw invalidFormat("The key's record is damaged. Import a backup to replace it.");
  }
  return record;
}

function wrappingKey({ salt, iterations }: Header, passphrase: Passphrase): Promise<CryptoKey> {
  const stretching = { salt: bytesOf(salt), hash: 'SHA-256', iterations };
  return keyFromPassphrase(passphrase, stretching, { name: 'AES-GCM', length: 256 });
}

function cipherFor({ version, publicKey, purpose, label, createdAt, iv }: Header): AesGcmParams {
  const fields = ['picnic-pq vault', version, publicKey, purpose, label, createdAt];
  const additionalData = new TextEncoder().encode(JSON.stringify(fields));
  return { name: 'AES-GCM', iv: bytesOf(iv), additionalData };
}

function bytesOf(base64: string): FreshBytes {
  return fromBase64(base64) as FreshBytes;
}
