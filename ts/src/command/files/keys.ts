import { invalidFormat } from '../../formats/refusals.ts';
import { PicnicError } from '../../index.ts';
import { identify, importKeySet, importPublicKey, importSecretKey } from '../../keys/index.ts';
import { about, hasCode, nameOf } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';
import { warn } from '../terminal/print.ts';
import { getPassphrase } from './passphrases.ts';

const READABLE_BY_OTHERS = 0o044;

export function readPublicKey(path: string): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readPublicKeyFile(path);
    if (identify(bytes).includes('key set')) {
      throw invalidFormat('It is a key set. To accept any of its keys, use --keys.');
    }
    return importPublicKey(bytes);
  });
}

/** A key set, several PEM keys, or one key in any form. */
export function readPublicKeys(path: string): Promise<Uint8Array[]> {
  return about(path, async () => importKeySet(await readPublicKeyFile(path)));
}

/** A certificate is refused: taking its key would look as if the certificate had been checked. */
async function readPublicKeyFile(path: string): Promise<Uint8Array> {
  const bytes = await readSmallFile(path, 'a public key');
  const kinds = identify(bytes);
  if (kinds.includes('certificate') && !kinds.includes('public key')) {
    throw invalidFormat(
      'It is a certificate, where a public key belongs. To verify by certificate, use --trust.',
    );
  }
  if (kinds.includes('revocation list') && kinds.includes('public key')) {
    throw invalidFormat(
      'It also holds a CRL, which cannot be checked against a bare key. To check revocation, use --trust.',
    );
  }
  return bytes;
}

/** Runs `use` with the key, and wipes it afterwards. */
export async function withSecretKey<Result>(
  path: string,
  passphraseFile: string | undefined,
  use: (secretKey: Uint8Array) => Promise<Result>,
): Promise<Result> {
  const bytes = await about(path, () => readSmallFile(path, 'a secret key'));
  const secretKey = await openSecretKey(bytes, path, passphraseFile).finally(() => bytes.fill(0));
  return use(secretKey).finally(() => secretKey.fill(0));
}

/** For a file that has been read. The caller wipes the key. */
export async function openSecretKey(
  bytes: Uint8Array,
  path: string,
  passphraseFile: string | undefined,
): Promise<Uint8Array> {
  const secretKey = await about(path, () => unlock(bytes, path, passphraseFile));
  if (passphraseFile !== undefined && !identify(bytes).includes('encrypted secret key')) {
    warnOfNothingEncrypted('--passphrase-file', path);
  }
  return secretKey;
}

export function warnOfNothingEncrypted(flag: string, path: string): void {
  warn(`${flag} is ignored, because ${nameOf(path)} is not encrypted.`);
}

/** Prompts only for a key that needs it. */
export async function unlock(
  encoded: Uint8Array,
  path: string,
  passphraseFile: string | undefined,
): Promise<Uint8Array> {
  try {
    return await importSecretKey(encoded);
  } catch (error) {
    if (!hasCode(error, 'ERR_PASSPHRASE_REQUIRED')) {
      throw error;
    }
  }
  return decrypt(encoded, await getPassphrase(path, passphraseFile));
}

async function decrypt(encoded: Uint8Array, passphrase: string): Promise<Uint8Array> {
  try {
    return await importSecretKey(encoded, { passphrase });
  } catch (error) {
    // Nobody sees such a space, and `echo secret > file` writes one on Windows.
    if (hasCode(error, 'ERR_WRONG_PASSPHRASE') && passphrase !== passphrase.trim()) {
      const hint = 'The passphrase starts or ends with a space, which counts.';
      throw new PicnicError(error.code, `${error.message} ${hint}`);
    }
    throw error;
  }
}

/** For a secret key that was just written without a passphrase. On Windows, a mode means nothing. */
export function warnIfUnprotected(path: string, mode: number): void {
  if (process.platform === 'win32') {
    warn(
      `${path} has no passphrase, and whoever may read its folder can read it. ` +
        'Keep it under your user profile, or set one with "picnic-pq key passphrase".',
    );
  } else if (mode & READABLE_BY_OTHERS) {
    warn(`The mode of ${path} lets other users read it. To stop that, set it to 600.`);
  }
}
