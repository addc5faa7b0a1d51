/** Certificates that a caller passes. */

import type { Key } from '../arguments/key.ts';
import { invalidArgument } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import type { Encoded } from '../formats/items.ts';
import { readCertificateFile } from './recent.ts';

/** For options such as `trust`: each item may itself hold several certificates. */
export function parseCertificates(list: readonly Encoded[], name: string): Certificate[] {
  if (!Array.isArray(list)) {
    throw invalidArgument(`${name} must be an array, of PEM or DER.`);
  }
  // Unlike `flatMap` alone, `from` does not pass over an array's holes.
  return Array.from(list).flatMap((file) => readCertificateFile(file, name));
}

export function isForKey({ key: { publicKey } }: Certificate, key: Key): boolean {
  return publicKey !== undefined && equalBytes(publicKey, key.bytes);
}
