/** Reaches a verdict on three files. */

import { PicnicError, type PicnicErrorCode } from 'picnic-pq';
import { type Progress, type VerifiedDocument, verifyDocument } from 'picnic-pq/document';
import type { CertificateInfo } from 'picnic-pq/x509';
import { reasonFor } from '../page/reasons.ts';
import { readAnchor, vouchingRoot } from './anchor.ts';
import { bytesOf, type Role, withinLimit } from './roles.ts';

export type Files = Record<Role, File>;

export type Verdict =
  | { kind: 'valid'; signer: VerifiedDocument; root: CertificateInfo | undefined }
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
    const trusted = 'roots' in anchor ? { trust: anchor.roots.map(({ der }) => der) } : anchor;
    const signer = await verifyDocument(files.document, signature, { ...trusted, ...reading });
    const root =
      'roots' in anchor ? await vouchingRoot(anchor.roots, files.document, signature) : undefined;
    return { kind: 'valid', signer, root };
  } catch (error) {
    if (!(error instanceof PicnicError) || error.code === 'ERR_BACKEND_UNAVAILABLE') {
      return { kind: 'unchecked', reason: reasonFor(error) };
    }
    const reason = whyOfNoUse(files.signature, error);
    return reason
      ? { kind: 'unchecked', reason }
      : { kind: 'invalid', reason: REFUSALS[error.code] ?? reasonFor(error) };
  }
}

/** Undefined if the failure speaks against the signature. */
function whyOfNoUse(signature: File, { code }: PicnicError): string | undefined {
  if (signature.size === 0) {
    return 'The signature file is empty. Ask for it again.';
  }
  if (code === 'ERR_INVALID_FORMAT' && /\.sig$/i.test(signature.name)) {
    return (
      'This page reads only .p7s signatures. If the .sig file is a raw Picnic signature, check it ' +
      'with the command: picnic-pq verify --raw.'
    );
  }
  if (code === 'ERR_NO_CERTIFICATE') {
    return (
      "The signature does not carry its signer's certificate, so a root cannot vouch for it. " +
      "Use the signer's public key instead."
    );
  }
  return undefined;
}
