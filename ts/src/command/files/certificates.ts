import { readCertificates } from '../../x509/index.ts';
import { about } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';

/** Parsed here, so that a damaged file is named, and is not taken for a bad signature later. */
export function readCertificateFile(path: string): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a certificate');
    readCertificates(bytes);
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
