import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { readBundle } from '../formats/files/select-items.ts';
import { asRefusal } from '../formats/refusals.ts';
import { type Certificate, readCertificate } from '../formats/x509/certificate.ts';
import type { CertificateInfo } from './certificate-info.ts';
import { type Evidence, type Findings, refusedFor, toEvidence, toRefusal } from './evidence.ts';
import {
  type ExtendedKeyUsage,
  nameOfPurpose,
  purposeFaults,
  toPurpose,
} from './extended-key-usage.ts';
import { validatePaths } from './path-validation.ts';
import { CertificatePool } from './pools.ts';
import { readEmbeddedCrls, targetOf } from './trust-files.ts';
import { TRUST_OPTIONS, type TrustAtTime, type TrustOptions, trustOf } from './trust-store.ts';

/** Whom `verifyCertificate` trusts, and when. */
export interface VerifyCertificateOptions extends TrustOptions {
  /**
   * A usage, as a name or an OID, that every certificate of the path must allow. By default none is
   * checked.
   */
  extendedKeyUsage?: ExtendedKeyUsage | undefined;
}

/** A valid path, from a certificate to its trust anchor. */
export type VerifiedCertificate = CertificateInfo[] & {
  /** Present if a link is signed with RSA, ECDSA or Ed25519. */
  readonly classical?: true;
  /** What the verdict rests on. */
  readonly evidence: Evidence;
};

/**
 * Finds a valid path from a certificate to a trust anchor, or rejects with a `Refusal`. The
 * `evidence` of either says whether revocation was checked. Host names are not checked.
 *
 * @param certificate PEM or DER. A PEM file may also hold its chain and CRLs, in any order.
 * @param options `trust`, and optionally `chain`, `extendedKeyUsage` and `at`. Unless `trust` is a
 *   store, also `crls`, `allowClassical` and `allowPrehash`.
 * @throws `ERR_UNTRUSTED_CERTIFICATE` if no path of Picnic signatures leads to a trust anchor.
 * @throws `ERR_BAD_SIGNATURE` if a certificate was changed after it was signed.
 * @throws `ERR_CERTIFICATE_EXPIRED` or `ERR_CERTIFICATE_NOT_YET_VALID` if one is not valid at `at`.
 * @throws `ERR_CERTIFICATE_REVOKED` if one is on its issuer's CRL.
 * @throws `ERR_REVOCATION_UNKNOWN` with `crls`, if an issuer has no genuine, current CRL there.
 * @throws `ERR_NOT_A_CA` or `ERR_KEY_USAGE` if an issuer may not sign certificates, or the path
 *   rules out `extendedKeyUsage`.
 * @throws `ERR_PATH_TOO_LONG` if a path length is exceeded, or the search reaches its limits.
 * @throws `ERR_NAME_CONSTRAINT` or `ERR_CERTIFICATE_POLICY` if the path breaks a CA's constraints.
 * @throws `ERR_CRITICAL_EXTENSION` for an unknown critical extension.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a signature over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT`, `ERR_INVALID_KEY` or `ERR_UNSUPPORTED_ALGORITHM` if a certificate
 *   is damaged, holds a malformed key or is signed in an unknown way, or if a file leaves unclear
 *   which certificate is meant.
 * @throws `ERR_INVALID_ARGUMENT` if `trust` has no certificate, or for a bad or unknown option.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import * as x509 from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const root = await x509.createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const request = await x509.createRequest({ subject: 'CN=Bob', secretKey: keygen().secretKey });
 * const certificate = await x509.issueCertificate(request, { issuer: root, secretKey });
 *
 * const path = await x509.verifyCertificate(certificate, { trust: [root] });
 * path.map(({ subject }) => subject); // => ['CN=Bob', 'CN=Root']
 * ```
 */
export async function verifyCertificate(
  certificate: Encoded,
  options: VerifyCertificateOptions,
): Promise<VerifiedCertificate> {
  const checked = checkOptions(options, [...TRUST_OPTIONS, 'extendedKeyUsage']);
  const { extendedKeyUsage, ...trustOptions } = checked;
  const purpose = extendedKeyUsage === undefined ? undefined : toPurpose(extendedKeyUsage);
  if (checked.trust === undefined) {
    throw invalidArgument('trust is needed: a store, or an array of trust anchors.');
  }
  const trust = trustOf(trustOptions);
  if (trust.anchors.all.length === 0) {
    throw invalidArgument('The store trusts only bare keys, and no key vouches for a certificate.');
  }

  const findings = await examine(certificate, trust, purpose);
  const evidence = toEvidence(findings);
  if (evidence.faults.length > 0) {
    throw toRefusal(evidence);
  }
  const classical = findings.path?.isClassical ? { classical: true } : {};
  const path = Object.assign([...(evidence.path ?? [])], classical);
  // It is not enumerable, so that the path compares and prints as a plain array.
  return Object.defineProperty(path, 'evidence', { value: evidence }) as VerifiedCertificate;
}

async function examine(
  certificate: Encoded,
  trust: TrustAtTime,
  purpose: string | undefined,
): Promise<Findings> {
  const bundle = readBundle(certificate, 'The certificate', 'certificate');
  const file = new CertificatePool(bundle.valuesOf('certificate').map(readCertificate));
  const target = targetOf(file, [trust.anchors, ...trust.intermediates]);
  const inputs = {
    ...trust,
    intermediates: [...trust.intermediates, file],
    crls: [...trust.crls, ...readEmbeddedCrls(bundle.valuesOf('revocation list'))],
  };
  const moreFaults = (certificates: readonly Certificate[]) =>
    purpose ? purposeFaults(certificates, [purpose], nameOfPurpose(purpose)) : [];
  try {
    const [best] = await validatePaths([target], inputs, { moreFaults });
    return { ...best, publicKey: target.key.publicKey };
  } catch (error) {
    return refusedFor(asRefusal(error));
  }
}
