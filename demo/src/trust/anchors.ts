/** What a file says to trust: keys, or certificates. */

import { fingerprint } from 'picnic-pq';
import { exportPublicKey, identify, importKeySet, importPublicKey } from 'picnic-pq/keys';
import {
  type CertificateInfo,
  certificateToPem,
  createTrustStore,
  readCertificates,
  type TrustFileError,
} from 'picnic-pq/x509';
import { isSecret, readSmall } from '../page/files.ts';
import { reasonFor } from '../page/reasons.ts';

export interface Anchor {
  /** A root vouches for others. A signer's own certificate vouches for that signer alone. */
  readonly kind: 'key' | 'root' | 'own certificate';
  readonly pem: string;
  /** Of its Picnic key. Any other certificate is known by its SHA-256. */
  readonly fingerprint: string;
  readonly subject?: string;
  /** Whether its key is RSA, ECDSA or Ed25519. */
  readonly isClassical?: boolean;
}

export async function readAnchors(file: File): Promise<Anchor[]> {
  const contents = await readSmall(file, 'a key');
  const kinds = identify(contents);
  if (kinds.some(isSecret)) {
    contents.fill(0);
    throw new Error('That file holds a secret key. Keep it private, and use its .pub file.');
  }
  const keys = kinds.filter((kind) => kind === 'public key' || kind === 'key set');
  if (keys.length === 0 && !kinds.includes('certificate')) {
    throw new Error('That file is not a Picnic public key or a certificate.');
  }
  if (kinds.includes('revocation list')) {
    throw new Error('That file also holds a revocation list. Give the list as a file of its own.');
  }
  try {
    const certificates = kinds.includes('certificate') ? certificatesIn(contents) : [];
    return [
      ...(keys.length > 0 ? keysIn(contents, keys.join() === 'public key') : []).map(anchorOfKey),
      ...(await Promise.all(certificates.map(anchorOfCertificate))),
    ];
  } catch (cause) {
    throw new Error(`That key or certificate cannot be used. ${reasonFor(cause)}`, { cause });
  }
}

/** The package refuses a colleague's chain, which could mean the colleague or their authority. */
function certificatesIn(contents: Uint8Array): CertificateInfo[] {
  try {
    createTrustStore({ certificates: [contents] });
  } catch (error) {
    throw (error as TrustFileError).cause ?? error;
  }
  return readCertificates(contents);
}

function keysIn(contents: Uint8Array, isAlone: boolean): Uint8Array[] {
  return isAlone ? [importPublicKey(contents)] : importKeySet(contents);
}

function anchorOfKey(publicKey: Uint8Array): Anchor {
  return {
    kind: 'key',
    pem: exportPublicKey(publicKey, 'pem'),
    fingerprint: fingerprint(publicKey),
  };
}

async function anchorOfCertificate(certificate: CertificateInfo): Promise<Anchor> {
  const { der, ca, subject, publicKey } = certificate;
  return {
    kind: ca ? 'root' : 'own certificate',
    pem: certificateToPem(der),
    fingerprint: publicKey ? fingerprint(publicKey) : await sha256Of(der),
    subject,
    isClassical: !publicKey,
  };
}

async function sha256Of(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function isAmong(anchor: Anchor, others: readonly Anchor[]): boolean {
  return others.some(({ pem }) => pem === anchor.pem);
}
