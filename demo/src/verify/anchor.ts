/** What the file in the key's slot says to trust. */

import { fingerprint, type PicnicError } from 'picnic-pq';
import { verifyDocument } from 'picnic-pq/document';
import { importPublicKey } from 'picnic-pq/keys';
import { type CertificateInfo, readCertificates } from 'picnic-pq/x509';
import { bytesOf, isCertificate, withinLimit } from './roles.ts';

export type Anchor = { publicKey: Uint8Array } | { roots: CertificateInfo[] };

export async function readAnchor(file: File): Promise<Anchor> {
  const contents = await bytesOf(withinLimit(file, 'a key'));
  if (isCertificate(contents)) {
    return { roots: readCertificates(contents) };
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
  signature: Uint8Array,
): Promise<CertificateInfo | undefined> {
  for (const root of roots.filter(({ publicKey }) => publicKey)) {
    // The signer is checked before the document, so an empty one saves reading it again.
    const vouches = await verifyDocument(new Uint8Array(), signature, { trust: [root.der] }).then(
      () => true,
      ({ code }: PicnicError) => code === 'ERR_DOCUMENT_CHANGED',
    );
    if (vouches) {
      return root;
    }
  }
  return undefined;
}
