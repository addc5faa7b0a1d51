/**
 * Certificates and revocation lists are parsed here, so that a damaged file is named, and is not
 * taken for a bad signature later. One bundle may be given as both.
 */

import { readRevocationList } from '../../formats/revocation-list.ts';
import { readAll } from '../../formats/select.ts';
import type { Kind } from '../../keys/index.ts';
import { readCertificates } from '../../x509/index.ts';
import { about } from '../failure.ts';
import { readEach, readSmallFile } from '../io/input.ts';
import { warnOfUnusedItems } from './bundles.ts';

export function readCertificateFile(path: string, listPaths?: string[]): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a certificate');
    readCertificates(bytes);
    warnOfUnusedItems(path, bytes, kindsReadFrom(path, listPaths));
    return bytes;
  });
}

export function readCertificateFiles(paths: string[], listPaths?: string[]): Promise<Uint8Array[]> {
  return readEach(paths, (path) => readCertificateFile(path, listPaths));
}

export function kindsReadFrom(certificatePath: string, listPaths: string[] = []): Kind[] {
  return listPaths.includes(certificatePath) ? ['certificate', 'revocation list'] : ['certificate'];
}

export function readListFiles(paths: string[], certificatePaths: string[]): Promise<Uint8Array[]> {
  return readEach(paths, (path) =>
    about(path, async () => {
      const bytes = await readSmallFile(path, 'a revocation list');
      for (const list of readAll(bytes, 'It', 'revocation list')) {
        readRevocationList(list);
      }
      if (!certificatePaths.includes(path)) {
        warnOfUnusedItems(path, bytes, ['revocation list']);
      }
      return bytes;
    }),
  );
}
