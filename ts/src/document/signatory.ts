/** One signer of a document or of a time-stamp: what it signed, and which certificate is its own. */

import { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { type Certificate, ownKeyIdentifier, readCertificate } from '../formats/certificate.ts';
import { isHashOf } from '../formats/certificate-hash.ts';
import { SEQUENCE } from '../formats/der/tags.ts';
import { attempt, badSignature, isRefusal, successes } from '../formats/failures.ts';
import { canonicalName } from '../formats/names/matching.ts';
import { type Name, readName } from '../formats/names/name.ts';
import type { Signed } from '../formats/signature.ts';
import {
  asSigned,
  type SignedData,
  type SignerIdentifier,
  type SignerInfo,
} from '../formats/signed-data.ts';
import { once } from '../runtime/once.ts';
import { findBestPath, type GenuinePath } from '../x509/chain.ts';
import type { Path } from '../x509/paths.ts';
import type { Policy } from '../x509/policy.ts';
import { PURPOSES, signerFaults } from '../x509/purposes.ts';
import type { SignatureChecks } from '../x509/signature-checks.ts';
import { againstPolicy, type Claims, checkUnsignedAttributes, readClaims } from './attributes.ts';

export const MAX_CERTIFICATES = 32;

export interface Signatory {
  readonly info: SignerInfo;
  readonly claims: Claims;
  readonly signed: Signed;
}

/** The certificates that travel with a signature. */
export interface Carried {
  readonly certificates: Certificate[];
  /** Why each of the others could not be read. That matters only if it may be a signer's. */
  readonly unreadable: PicnicError[];
}

export function readSignatory(info: SignerInfo, contentType: string): Signatory {
  const { signedAttributes, unsignedAttributes } = info;
  if (!signedAttributes) {
    // Otherwise the attributes of a real signature could be passed off as its document.
    throw againstPolicy('it has no signed attributes');
  }
  // RFC 5652, section 5.3: they are DER, even if the rest is BER.
  const claims = readClaims(signedAttributes.as('DER'), info, contentType);
  if (unsignedAttributes) {
    checkUnsignedAttributes(unsignedAttributes);
  }
  const signed = {
    data: asSigned(signedAttributes),
    algorithm: info.signatureAlgorithm,
    signature: info.signature,
    hash: info.digestAlgorithm.oid,
  };
  return { info, claims, signed };
}

export function carriedBy(signedData: SignedData): () => Carried {
  const values = signedData.certificates.filter(({ tag }) => tag === SEQUENCE);
  if (values.length > MAX_CERTIFICATES) {
    throw againstPolicy(`it holds more than ${MAX_CERTIFICATES} certificates`);
  }
  return once(() => {
    const outcomes = values.map((value) =>
      attempt(() => readCertificate(value.as('DER', 'a certificate'))),
    );
    return { certificates: successes(outcomes), unreadable: outcomes.filter(isRefusal) };
  });
}

/** The carried certificates that a signer names. One that cannot be read may be the one it means. */
export function ownCertificates(
  { info: { identifier } }: Signatory,
  carried: Carried,
): Certificate[] {
  const named = certificatesNamed(identifier, carried.certificates);
  if ('issuer' in identifier && named.length === 0 && carried.unreadable.length > 0) {
    throw carried.unreadable[0];
  }
  return named;
}

/**
 * The best path from a certificate whose key made the signature. Rejects if there is none. The
 * chain comes first, so that a file cannot make us try many keys of its own choice.
 */
export function findSignersPath(
  signatory: Signatory,
  carried: Carried,
  policy: Policy,
  moreRules: (path: Path) => PicnicError[],
): Promise<GenuinePath> {
  const pinned = certificatesNamed(signatory.info.identifier, policy.roots);
  const leaves = [...ownCertificates(signatory, carried), ...pinned];
  if (leaves.length === 0) {
    throw carried.unreadable[0] ?? noCertificate();
  }
  const checkLeaf = (leaf: Certificate, checks: SignatureChecks) =>
    checkIsOwn(signatory, leaf, checks);
  return findBestPath({ leaves, others: carried.certificates, policy, checkLeaf, moreRules });
}

/** Its key must have made the signature, and the signed attributes must allow it. */
async function checkIsOwn(
  { signed, claims }: Signatory,
  certificate: Certificate,
  checks: SignatureChecks,
): Promise<void> {
  if (!(await checks.isSignedBy(signed, certificate))) {
    checks.waste(certificate);
    throw forged();
  }
  for (const hash of claims.certificateHashes) {
    if (!(await isHashOf(hash, certificate))) {
      throw againstPolicy("its signer's certificate was replaced by another of the same key");
    }
  }
}

function certificatesNamed(signer: SignerIdentifier, all: Certificate[]): Certificate[] {
  if ('keyIdentifier' in signer) {
    return all.filter((each) => equalBytes(ownKeyIdentifier(each), signer.keyIdentifier));
  }
  const isIssuer = (name: Name): boolean =>
    equalBytes(name.der, signer.issuer.encoded) ||
    canonicalName(name) === canonicalName(readName(signer.issuer));
  return all.filter(
    (each) => equalBytes(each.serialNumber, signer.serialNumber) && isIssuer(each.issuer),
  );
}

/** `path` runs from the signer towards its root. */
export function documentSignerFaults(path: Path): PicnicError[] {
  const { documentSigning, codeSigning, emailProtection } = PURPOSES;
  return signerFaults(path, [documentSigning, codeSigning, emailProtection], 'signing documents');
}

export function forged(): PicnicError {
  return badSignature("The signature does not match its signer's key. It is damaged or forged.");
}

function noCertificate(): PicnicError {
  return new PicnicError(
    'ERR_NO_CERTIFICATE',
    "The signature does not carry its signer's certificate. Verify it with their public key.",
  );
}
