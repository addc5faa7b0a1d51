import { identify } from '../../keys/index.ts';
import { readCertificates } from '../../x509/index.ts';
import { about, nameOf } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';
import { warn } from '../io/print.ts';

/** Parsed here, so that a damaged file is named, and is not taken for a bad signature later. */
export function readCertificateFile(path: string): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a certificate');
    readCertificates(bytes);
    warnOfUnusedItems(path, bytes);
    return bytes;
  });
}

export async function readCertificateFiles(paths: string[]): Promise<Uint8Array[]> {
  const files: Uint8Array[] = [];
  for (const path of paths) {
    files.push(await readCertificateFile(path));
  }
  return files;
}

/** A secret key is often kept with its certificate, and nobody expects it to count there. */
export function warnOfUnusedItems(path: string, bundle: Uint8Array): void {
  const kinds = new Set(identify(bundle));
  if (!kinds.delete('certificate')) {
    return;
  }
  for (const kind of kinds) {
    if (kind === 'revocation list') {
      warn(`The revocation list in ${nameOf(path)} is ignored: revocation is not checked.`);
    } else if (!kind.endsWith('secret key')) {
      warn(`The ${kind} in ${nameOf(path)} is ignored: only its certificates are read.`);
    }
  }
}
