/** Reaches a verdict on three files. */

import { PicnicError, type PicnicErrorCode } from 'picnic-pq';
import { type Progress, type VerifiedDocument, verifyDocument } from 'picnic-pq/document';
import { importPublicKey } from 'picnic-pq/keys';
import { MAX_ENCODED_BYTES } from '../page/files.ts';
import { reasonFor } from '../page/reasons.ts';
import { bytesOf, isCertificate, type Role } from './roles.ts';

export type Files = Record<Role, File>;

export type Verdict =
  | { kind: 'valid'; signer: VerifiedDocument }
  /** `unchecked` says nothing of the signature: a file was of no use. */
  | { kind: 'invalid' | 'unchecked'; reason: string };

interface Reading {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

const REFUSALS: Partial<Record<PicnicErrorCode, string>> = {
  ERR_INVALID_FORMAT: 'The signature file is damaged, or is not a signature.',
  ERR_UNSUPPORTED_ALGORITHM: 'The signature is not of a kind that Picnic makes.',
};

export async function check(files: Files, reading: Reading): Promise<Verdict> {
  try {
    const anchor = await readAnchor(files.key);
    const signature = await bytesOf(withinLimit(files.signature, 'a signature'));
    const signer = await verifyDocument(files.document, signature, { ...anchor, ...reading });
    return { kind: 'valid', signer };
  } catch (error) {
    if (error instanceof PicnicError && error.code !== 'ERR_BACKEND_UNAVAILABLE') {
      return { kind: 'invalid', reason: REFUSALS[error.code] ?? reasonFor(error) };
    }
    return { kind: 'unchecked', reason: reasonFor(error) };
  }
}

async function readAnchor(file: File) {
  const contents = await bytesOf(withinLimit(file, 'a key'));
  if (await isCertificate(file)) {
    return { trust: [contents] };
  }
  try {
    return { publicKey: importPublicKey(contents) };
  } catch {
    throw new Error(
      'The key file is not a Picnic public key or a certificate. If it is a secret key or a backup, ' +
        'keep it private, and use its .pub file.',
    );
  } finally {
    contents.fill(0);
  }
}

function withinLimit(file: File, what: string): File {
  if (file.size > MAX_ENCODED_BYTES) {
    throw new Error(`That file is too large to be ${what}.`);
  }
  return file;
}
