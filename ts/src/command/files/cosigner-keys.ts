/** The keys of `--cosigner`, as OpenSSL writes them. */

import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import type { CosignerKeyPair } from '../../document/index.ts';
import { decodeText } from '../../formats/bytes.ts';
import { type BinaryItem, itemsIn, kindOfContents } from '../../formats/files/read-items.ts';
import { invalidFormat, unsupportedAlgorithm } from '../../formats/refusals.ts';
import type { PlatformKey } from '../../formats/subtle.ts';
import { PicnicError } from '../../index.ts';
import { about, usage } from '../failure.ts';
import { readEach, readSmallFile } from '../io/input.ts';
import { warnOfNothingEncrypted } from './keys.ts';
import { getPassphrase } from './passphrases.ts';

export const COSIGNER_PASSPHRASE_FLAG = '--cosigner-passphrase-file';

export interface CosignerFlags {
  cosigner?: string;
  cosignerPassphraseFile?: string;
}

const CURVES: Record<string, string> = {
  prime256v1: 'P-256',
  secp384r1: 'P-384',
  secp521r1: 'P-521',
};

/** All the keys of all the files. */
export async function readPublicCosigners(paths: string[]): Promise<PlatformKey[]> {
  const readKeys = async (path: string) => {
    const items = itemsIn(await readSmallFile(path, 'a public key'), 'It');
    if (items.some((item) => item.form !== 'der' || kindOfContents(item) !== 'public key')) {
      throw invalidFormat(
        'It must hold only public keys, as PEM or DER. To get one, run openssl pkey -pubout.',
      );
    }
    return Promise.all((items as BinaryItem[]).map((item) => importPublic(item.decode())));
  };
  return (await readEach(paths, (path) => about(path, () => readKeys(path)))).flat();
}

/** Undefined without `--cosigner`. */
export async function readSigningCosigner(
  flags: CosignerFlags,
): Promise<CosignerKeyPair | undefined> {
  const { cosigner: path, cosignerPassphraseFile: passphraseFile } = flags;
  if (path === undefined) {
    if (passphraseFile !== undefined) {
      throw usage(`${COSIGNER_PASSPHRASE_FLAG} needs --cosigner.`);
    }
    return undefined;
  }
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a secret key');
    const key = await openKey(bytes, path, passphraseFile).finally(() => bytes.fill(0));
    const algorithm = algorithmOf(key);
    const spki = createPublicKey(key).export({ format: 'der', type: 'spki' });
    const pkcs8 = key.export({ format: 'der', type: 'pkcs8' });
    try {
      const privateKey = await crypto.subtle.importKey('pkcs8', pkcs8, algorithm, false, ['sign']);
      return { privateKey, publicKey: await importPublic(spki) };
    } finally {
      pkcs8.fill(0);
    }
  });
}

async function openKey(
  file: Uint8Array,
  path: string,
  passphraseFile: string | undefined,
): Promise<KeyObject> {
  const [item, another] = itemsIn(file, 'It').filter(({ kind }) => kind?.endsWith('secret key'));
  if (item?.form !== 'der' || another) {
    throw invalidFormat('It must hold one Ed25519, ECDSA or ML-DSA secret key, as PEM or DER.');
  }
  const isEncrypted = item.kind === 'encrypted secret key';
  if (!isEncrypted && passphraseFile !== undefined) {
    warnOfNothingEncrypted(COSIGNER_PASSPHRASE_FLAG, path);
  }
  const passphrase = isEncrypted
    ? await getPassphrase(path, passphraseFile, COSIGNER_PASSPHRASE_FLAG)
    : undefined;
  // OpenSSL's older encryption is described in the PEM's headers, so it needs the text.
  const needsText = isEncrypted && item.label?.startsWith('ENCRYPTED') === false;
  const der = needsText ? undefined : item.decode();
  try {
    return der ? fromDer(der, passphrase) : createPrivateKey({ key: decodeText(file), passphrase });
  } catch {
    throw isEncrypted
      ? new PicnicError('ERR_WRONG_PASSPHRASE', `The passphrase is wrong. Or: ${unfit().message}`)
      : unfit();
  } finally {
    der?.fill(0);
  }
}

function fromDer(der: Uint8Array, passphrase: string | undefined): KeyObject {
  const key = Buffer.from(der.buffer, der.byteOffset, der.length);
  try {
    return createPrivateKey({ key, format: 'der', type: 'pkcs8', passphrase });
  } catch {
    return createPrivateKey({ key, format: 'der', type: 'sec1' });
  }
}

async function importPublic(spki: Uint8Array<ArrayBuffer>): Promise<PlatformKey> {
  let key: KeyObject;
  try {
    key = createPublicKey({ key: Buffer.from(spki), format: 'der', type: 'spki' });
  } catch {
    throw unfit();
  }
  return crypto.subtle.importKey('spki', spki, algorithmOf(key), true, ['verify']);
}

function algorithmOf(key: KeyObject): { name: string; namedCurve?: string } {
  const type: string = key.asymmetricKeyType ?? '';
  const namedCurve = CURVES[key.asymmetricKeyDetails?.namedCurve ?? ''];
  if (namedCurve) {
    return { name: 'ECDSA', namedCurve };
  }
  if (type === 'ed25519' || type.startsWith('ml-dsa-')) {
    return { name: type === 'ed25519' ? 'Ed25519' : type.toUpperCase() };
  }
  throw unfit();
}

function unfit(): PicnicError {
  return unsupportedAlgorithm(
    'It is damaged, or is no key for a cosigner. Use Ed25519, ECDSA on P-256, P-384 or P-521, ' +
      'or from Node 24 on ML-DSA.',
  );
}
