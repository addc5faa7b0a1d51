import { invalidFormat } from '../../formats/failures.ts';
import { PicnicError, type PicnicErrorCode } from '../../index.ts';
import { identify, importPublicKey, importSecretKey } from '../../keys/index.ts';
import { about, nameOf } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';
import { warn } from '../io/print.ts';
import { askPassphrase, readPassphraseFile } from './passphrase.ts';

/** A certificate is refused: taking its key would look as if the certificate had been checked. */
export function readPublicKey(path: string): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a public key');
    const kinds = identify(bytes);
    if (kinds.includes('certificate') && !kinds.includes('public key')) {
      throw invalidFormat(
        'It is a certificate, and --key takes a public key. To verify by certificate, use --trust.',
      );
    }
    return importPublicKey(bytes);
  });
}

/** Runs `use` with the key, and wipes it afterwards. */
export async function withSecretKey<Result>(
  path: string,
  passphraseFile: string | undefined,
  use: (secretKey: Uint8Array) => Promise<Result>,
): Promise<Result> {
  const secretKey = await about(path, async () => {
    const bytes = await readSmallFile(path, 'a secret key');
    try {
      const isEncrypted = identify(bytes).includes('encrypted secret key');
      const unlocked = await unlock(bytes, path, passphraseFile);
      if (passphraseFile !== undefined && !isEncrypted) {
        warnOfNothingEncrypted('--passphrase-file', path);
      }
      return unlocked;
    } finally {
      bytes.fill(0);
    }
  });
  return use(secretKey).finally(() => secretKey.fill(0));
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
  return decrypt(
    encoded,
    await (passphraseFile === undefined ? askPassphrase(path) : readPassphraseFile(passphraseFile)),
  );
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

function hasCode(error: unknown, code: PicnicErrorCode): error is PicnicError {
  return error instanceof PicnicError && error.code === code;
}
