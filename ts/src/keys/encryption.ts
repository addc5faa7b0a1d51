/** A secret key under a passphrase. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import {
  keyFromPassphrase,
  type Passphrase,
  SALT_BYTES,
  spellingsOf,
  unlessBadDecryption,
  WORK_FACTOR,
} from '../formats/keys/passphrase.ts';
import {
  decodeEncryptedKey,
  encodeEncryptedKey,
  IV_BYTES,
  type Pbes2,
} from '../formats/keys/pbes2.ts';
import { decodePkcs8 } from '../formats/keys/pkcs8.ts';
import { unsupportedAlgorithm } from '../formats/refusals.ts';
import { platformSubtle } from '../formats/subtle.ts';
import { randomBytes } from '../runtime/random.ts';

const CIPHER = 'AES-CBC';

export async function encryptPkcs8(pkcs8: FreshBytes, passphrase: Passphrase): Promise<FreshBytes> {
  const iv = randomBytes(IV_BYTES);
  const scheme: Pbes2 = { ...WORK_FACTOR, salt: randomBytes(SALT_BYTES), keyBits: 256, iv };
  const key = await cipherKey(passphrase, scheme);
  const encrypted = await platformSubtle().encrypt({ name: CIPHER, iv }, key, pkcs8);
  return encodeEncryptedKey({ scheme, ciphertext: new Uint8Array(encrypted) });
}

export async function decryptSecretKey(
  der: Uint8Array,
  passphrase: Passphrase | undefined,
): Promise<FreshBytes> {
  const { scheme, ciphertext } = decodeEncryptedKey(der);
  if (passphrase === undefined) {
    throw new PicnicError('ERR_PASSPHRASE_REQUIRED', 'The key is encrypted. Give its passphrase.');
  }
  for (const spelling of spellingsOf(passphrase)) {
    const secretKey = await tryToDecrypt(ciphertext, spelling, scheme);
    if (secretKey) {
      return secretKey;
    }
  }
  throw new PicnicError('ERR_WRONG_PASSPHRASE', 'The passphrase is wrong, or the key is damaged.');
}

/** CBC has no tag, so a wrong passphrase shows as bad padding or as noise in place of a key. */
async function tryToDecrypt(
  ciphertext: FreshBytes,
  passphrase: Passphrase,
  scheme: Pbes2,
): Promise<FreshBytes | undefined> {
  const key = await cipherKey(passphrase, scheme);
  const decrypted = await unlessBadDecryption(
    platformSubtle().decrypt({ name: CIPHER, iv: scheme.iv }, key, ciphertext),
  );
  const pkcs8 = new Uint8Array(decrypted ?? new ArrayBuffer(0));
  try {
    return decodePkcs8(pkcs8);
  } catch (error) {
    if ((error as PicnicError).code === 'ERR_INVALID_FORMAT') {
      return undefined;
    }
    throw error;
  } finally {
    pkcs8.fill(0);
  }
}

function cipherKey(passphrase: Passphrase, scheme: Pbes2): Promise<CryptoKey> {
  const cipher = { name: CIPHER, length: scheme.keyBits };
  return keyFromPassphrase(passphrase, scheme, cipher).catch((error) => {
    // Chromium has no AES-192.
    throw ['NotSupportedError', 'OperationError'].includes(error?.name)
      ? unsupportedAlgorithm(`This runtime cannot derive an AES-${scheme.keyBits} key here.`)
      : error;
  });
}
