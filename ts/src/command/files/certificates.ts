/** Certificates are parsed here, so that a damaged file is named, and is not blamed on another later. */

import type { Kind } from '../../keys/index.ts';
import { readCertificates } from '../../x509/index.ts';
import { about } from '../failure.ts';
import { readEach, readSmallFile } from '../io/input.ts';
import { warnOfUnusedItems } from './bundles.ts';

/** `alsoUsed` are other kinds that the command reads from the same file. */
export function readCertificateFile(path: string, alsoUsed: Kind[] = []): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a certificate');
    readCertificates(bytes);
    warnOfUnusedItems(path, bytes, ['certificate', ...alsoUsed]);
    return bytes;
  });
}

export function readCertificateFiles(paths: string[]): Promise<Uint8Array[]> {
  return readEach(paths, (path) => readCertificateFile(path));
}
