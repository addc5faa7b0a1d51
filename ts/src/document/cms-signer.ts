/** One signer of a document or of a time-stamp token (RFC 5652, section 5.3), and its certificate. */

import { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { isHashOf } from '../formats/cms/certificate-hash.ts';
import { asSigned, type SignerIdentifier, type SignerInfo } from '../formats/cms/signed-data.ts';
import { isSameName } from '../formats/names/matching.ts';
import { readName } from '../formats/names/name.ts';
import { attempt, badSignature, unlessRefused } from '../formats/refusals.ts';
import type { Signed } from '../formats/signature.ts';
import { type Certificate, ownKeyIdentifier } from '../formats/x509/certificate.ts';
import { once } from '../runtime/once.ts';
import { PURPOSES, signerFaults } from '../x509/extended-key-usage.ts';
import type { PathInputs } from '../x509/path.ts';
import { type CallersRules, type ValidatedPath, validatePaths } from '../x509/path-validation.ts';
import { distinctInOrder } from '../x509/pools.ts';
import type { SignatureChecks } from '../x509/signature-checks.ts';
import { againstPolicy, type Claims, checkUnsignedAttributes, readClaims } from './attributes.ts';
import { type Embedded, withEmbedded } from './embedded.ts';

export interface CmsSigner {
  readonly info: SignerInfo;
  readonly claims: Claims;
  readonly signed: Signed;
  /** What travels with the SignedData that it stands in. */
  readonly embedded: Embedded;
  /** Whether its identifier points to this certificate. That proves nothing. */
  names(certificate: Certificate): boolean;
}

export function readCmsSigner(
  info: SignerInfo,
  contentType: string,
  embedded: Embedded,
): CmsSigner {
  const { signedAttributes, unsignedAttributes } = info;
  if (!signedAttributes) {
    // Otherwise the attributes of a real signature could be passed off as its document.
    throw againstPolicy('it has no signed attributes');
  }
  // They are DER, even if the rest is BER.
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
  return { info, claims, signed, embedded, names: matcherFor(info.identifier) };
}

function matcherFor(identifier: SignerIdentifier): CmsSigner['names'] {
  if ('keyIdentifier' in identifier) {
    return (certificate) => equalBytes(ownKeyIdentifier(certificate), identifier.keyIdentifier);
  }
  const readIssuer = once(() => unlessRefused(attempt(() => readName(identifier.issuer))));
  return ({ serialNumber, issuer }) => {
    if (!equalBytes(serialNumber, identifier.serialNumber)) {
      return false;
    }
    const named = equalBytes(issuer.der, identifier.issuer.encoded) ? issuer : readIssuer();
    return !!named && isSameName(issuer, named);
  };
}

/** The embedded certificates that it names. */
export function claimedCertificates(signer: CmsSigner): Certificate[] {
  return signer.embedded.certificates().pool.all.filter(signer.names);
}

/** An embedded certificate that cannot be read may be the one that it names by serial number. */
export function checkCertificateIsReadable(signer: CmsSigner): void {
  const [damage] = signer.embedded.certificates().unreadable;
  if (damage && 'issuer' in signer.info.identifier && claimedCertificates(signer).length === 0) {
    throw damage;
  }
}

/**
 * The best path of each certificate whose key made the signature. Rejects if there is none. The
 * chain comes first, so that a file cannot make us try many keys of its own choice.
 */
export async function validateSignersPaths(
  signer: CmsSigner,
  verifiers: PathInputs,
  moreFaults: CallersRules['moreFaults'],
  checks?: SignatureChecks,
): Promise<[ValidatedPath, ...ValidatedPath[]]> {
  const inputs = withEmbedded(verifiers, signer.embedded);
  const targets = distinctInOrder(
    [inputs.anchors, ...inputs.intermediates].flatMap(({ all }) => all.filter(signer.names)),
  );
  if (targets.length === 0) {
    throw signer.embedded.certificates().unreadable[0] ?? noCertificate();
  }
  const checkTarget = (target: Certificate, rationed: SignatureChecks) =>
    checkIsOwn(signer, target, rationed);
  return validatePaths(targets, inputs, { checkTarget, moreFaults }, checks);
}

/** Its key must have made the signature, and the signed attributes must allow it (RFC 5035). */
async function checkIsOwn(
  { signed, claims }: CmsSigner,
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

/** `certificates` run from the signer towards its trust anchor. */
export function documentSignerFaults(certificates: readonly Certificate[]): PicnicError[] {
  const { documentSigning, codeSigning, emailProtection } = PURPOSES;
  const purposes = [documentSigning, codeSigning, emailProtection];
  return signerFaults(certificates, purposes, 'signing documents');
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
