/** Certificates that a caller passes. */

import { checkList } from '../arguments/checks.ts';
import type { Key } from '../arguments/key.ts';
import { invalidArgument } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import type { Encoded } from '../formats/items.ts';
import { readCertificateFile } from './recent.ts';

/** For options such as `trust`: each item may itself hold several certificates. */
export function parseCertificates(list: readonly Encoded[], name: string): Certificate[] {
  return checkList(list, name, 'PEM or DER').flatMap((file) => readCertificateFile(file, name));
}

export function parseRoots(list: readonly Encoded[], name: string): Certificate[] {
  const roots = parseCertificates(list, name);
  if (roots.length === 0) {
    throw invalidArgument(`${name} must hold at least one root certificate.`);
  }
  return roots;
}

export function isForKey({ key: { publicKey } }: Certificate, key: Key): boolean {
  return publicKey !== undefined && equalBytes(publicKey, key.bytes);
}
