/** What the file in the key's slot says to trust. */

import { fingerprint, PicnicError } from 'picnic-pq';
import { verifyDocument } from 'picnic-pq/document';
import { identify, importPublicKey, type Kind } from 'picnic-pq/keys';
import { type CertificateInfo, readCertificates } from 'picnic-pq/x509';
import { bytesOf, withinLimit } from './roles.ts';

export type Anchor = { publicKey: Uint8Array } | { roots: CertificateInfo[] };

export async function readAnchor(file: File): Promise<Anchor> {
  const contents = await bytesOf(withinLimit(file, 'a key'));
  const kinds = identify(contents);
  try {
    return kinds.includes('certificate')
      ? { roots: readCertificates(contents) }
      : { publicKey: importPublicKey(contents) };
  } catch (error) {
    throw error instanceof PicnicError ? new Error(whyNoAnchor(kinds)) : error;
  } finally {
    contents.fill(0);
  }
}

function whyNoAnchor(kinds: Kind[]): string {
  if (kinds.some((kind) => kind.endsWith('secret key'))) {
    return 'The key file holds a secret key. Keep it private, and use its .pub file.';
  }
  return kinds.includes('certificate')
    ? 'The key file holds a damaged certificate.'
    : 'The key file is not a Picnic public key or a certificate.';
}

/** In any encoding. A file that is of no use is the same as no other. */
export async function isSameAnchor(first: File, second: File): Promise<boolean> {
  try {
    return identityOf(await readAnchor(first)) === identityOf(await readAnchor(second));
  } catch {
    return false;
  }
}

function identityOf(anchor: Anchor): string {
  return 'roots' in anchor
    ? anchor.roots.map(({ der }) => der.join()).join(' ')
    : fingerprint(anchor.publicKey);
}

/** Which root of a file a valid signature leads to. */
export async function vouchingRoot(
  roots: CertificateInfo[],
  document: Blob,
  signature: Uint8Array,
): Promise<CertificateInfo | undefined> {
  const verdictUnder = (root: CertificateInfo, source: Blob) =>
    verifyDocument(source, signature, { trust: [root.der] }).then(
      () => 'valid',
      ({ code }: PicnicError) => code,
    );
  // Who signed is checked before the document, so an empty one saves reading it again.
  const linked: CertificateInfo[] = [];
  for (const root of roots.filter(({ publicKey }) => publicKey)) {
    if (['valid', 'ERR_DOCUMENT_CHANGED'].includes(await verdictUnder(root, new Blob()))) {
      linked.push(root);
    }
  }
  // That a root has expired is said only of an unchanged document.
  for (const root of linked.slice(0, -1)) {
    if ((await verdictUnder(root, document)) === 'valid') {
      return root;
    }
  }
  return linked.at(-1);
}
