import { type Bytes, copy, type FreshBytes, toBytes } from '../../arguments/bytes.ts';
import { invalidArgument, isErrorNamed } from '../../errors.ts';
import { type PlatformKey, platformSubtle } from '../subtle.ts';

/** Text is encoded as UTF-8. */
export type Passphrase = string | Bytes;

/** OWASP's figure for PBKDF2 with HMAC-SHA-256. */
export const WORK_FACTOR = { hash: 'SHA-256', iterations: 600_000 } as const;
export const SALT_BYTES = 16;
/** A file must not be able to keep its reader busy for minutes. */
export const MAX_ITERATIONS = 10_000_000;

export interface Stretching {
  readonly salt: FreshBytes;
  readonly hash: string;
  readonly iterations: number;
}

/** Systems differ in whether an accent is typed as part of its letter. */
export function spellingsOf(passphrase: Passphrase): Iterable<Passphrase> {
  return typeof passphrase === 'string'
    ? new Set([passphrase, passphrase.normalize('NFC'), passphrase.normalize('NFD')])
    : [passphrase];
}

/** Undefined for a wrong key or changed data. Any other failure is no fault of the passphrase. */
export async function unlessBadDecryption<Result>(
  decryption: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await decryption;
  } catch (error) {
    if (isErrorNamed(error, 'OperationError')) {
      return undefined;
    }
    throw error;
  }
}

/** The passphrase's bytes are read before this returns, and their copy is wiped. */
export async function keyFromPassphrase(
  passphrase: Passphrase,
  { salt, hash, iterations }: Stretching,
  cipher: { name: string; length: number },
): Promise<PlatformKey> {
  const subtle = platformSubtle();
  const bytes =
    typeof passphrase === 'string'
      ? new TextEncoder().encode(passphrase)
      : copy(toBytes(passphrase, 'passphrase'));
  try {
    if (bytes.length === 0) {
      throw invalidArgument('passphrase must not be empty.');
    }
    const material = await subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']);
    const derivation = { name: 'PBKDF2', salt, hash, iterations };
    return await subtle.deriveKey(derivation, material, cipher, false, ['encrypt', 'decrypt']);
  } finally {
    bytes.fill(0);
  }
}
