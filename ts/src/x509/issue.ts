/** The certificate authority: self-signed roots, and certificates for requests. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { checkFlag } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, invalidKey, type PicnicError } from '../errors.ts';
import { type Certificate, ownKeyIdentifier, writeToBeSigned } from '../formats/certificate.ts';
import { BIT_STRING, SEQUENCE } from '../formats/der/tags.ts';
import { invalidFormat } from '../formats/failures.ts';
import type { Encoded } from '../formats/items.ts';
import { hasEmptyPart, type Name } from '../formats/names/name.ts';
import { parseNewName } from '../formats/names/parse.ts';
import { SHORT_NAMES } from '../formats/names/types.ts';
import { encodePublicKeyInfo, keyIdentifierOf } from '../formats/public-key-info.ts';
import { writeSigned } from '../formats/signature.ts';
import { type SigningKey, type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { isForKey, parseCertificates } from './certificates.ts';
import { bestFit, throwWorst } from './faults.ts';
import { issuerFaults, validityFaults } from './path-rules.ts';
import { nameOfPurpose, purposeFaults } from './purposes.ts';
import { checkRequest, parseRequest } from './request.ts';
import { readTerms, TERM_OPTIONS, type Terms } from './terms.ts';
import type { RequestOptions, TermOptions } from './types.ts';

/** The name, the key and the terms of a self-signed certificate. */
export interface SelfSignedOptions extends RequestOptions, TermOptions {}

/** The CA's certificate and key, and the terms that it grants. */
export interface IssueOptions extends SigningKeyOptions, TermOptions {
  /** The CA's certificate. The secret key or signer must be its own. */
  issuer: Encoded;
  /** The name to certify, in place of the one that the request claims. */
  subject?: string | undefined;
  /** Accepts a request that was signed over a digest. */
  allowPrehash?: boolean | undefined;
}

interface Party {
  readonly name: Name;
  readonly keyIdentifier: Uint8Array;
}

interface Subject extends Party {
  readonly publicKeyInfo: Uint8Array;
}

interface Issuer extends Party {
  readonly key: SigningKey;
}

/**
 * Makes a certificate that is signed with its own key. With `ca`, it is a root.
 *
 * @param options The `subject`, one of `secretKey` and `signer`, and optionally the terms: `ca`,
 *   `pathLength`, `days`, `notBefore`, `altNames` and `extendedKeyUsages`.
 * @returns The certificate, in DER.
 * @throws `ERR_INVALID_ARGUMENT` for a bad name, term or option, or unless there is exactly one
 *   key.
 * @throws `ERR_INVALID_KEY` if the key is malformed.
 * @throws `ERR_BAD_SIGNATURE` if a `signer`'s signature does not match its public key.
 * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
 *   cannot do the work.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createSelfSigned, readCertificates } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const root = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * readCertificates(root)[0].issuer; // => 'CN=Root'
 * ```
 */
export async function createSelfSigned(options: SelfSignedOptions): Promise<FreshBytes> {
  const checked = checkOptions(options, ['subject', 'secretKey', 'signer', ...TERM_OPTIONS]);
  const name = parseNewName(checked.subject, 'subject');
  const terms = readTerms(checked);
  return withSigningKey(checked, (key) => {
    const self = { name, keyIdentifier: keyIdentifierOf(key.publicKey) };
    const publicKeyInfo = encodePublicKeyInfo(key.publicKey);
    return certify({ ...self, publicKeyInfo }, { ...self, key }, terms);
  });
}

/**
 * Checks a request's signature, and certifies its subject and key. Nothing else is taken from it.
 * Anyone can claim any name, so look at the subject first, with `verifyRequest`.
 *
 * @param request A PKCS#10 request, as PEM or DER, for a Picnic, RSA, EC or Ed25519 key.
 * @param options The `issuer`, its `secretKey` or `signer`, and optionally another `subject`,
 *   `allowPrehash` and the terms: `ca`, `pathLength`, `days`, `notBefore`, `altNames` and
 *   `extendedKeyUsages`.
 * @returns The certificate, in DER.
 * @throws `ERR_BAD_SIGNATURE` if the request's signature, or a `signer`'s, does not match its key.
 * @throws `ERR_INVALID_KEY` if a key is malformed, or the signing key is not the issuer's.
 * @throws `ERR_NOT_A_CA`, `ERR_KEY_USAGE` or `ERR_PATH_TOO_LONG` if the issuer may not sign this.
 * @throws `ERR_CERTIFICATE_EXPIRED` or `ERR_CERTIFICATE_NOT_YET_VALID` if the issuer is not valid
 *   at `notBefore`.
 * @throws `ERR_PREHASH_NOT_ALLOWED` for a request signed over a digest, without `allowPrehash`.
 * @throws `ERR_INVALID_FORMAT` or `ERR_UNSUPPORTED_ALGORITHM` if the request or the issuer is
 *   damaged, or uses an unknown algorithm.
 * @throws `ERR_INVALID_ARGUMENT` for an empty subject, or a bad term or option.
 * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
 *   cannot do the work.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import * as x509 from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const root = await x509.createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const request = await x509.createRequest({ subject: 'CN=Bob', secretKey: keygen().secretKey });
 *
 * const der = await x509.issueCertificate(request, { issuer: root, secretKey, days: 90 });
 * x509.readCertificates(der)[0].issuer; // => 'CN=Root'
 * ```
 */
export async function issueCertificate(
  request: Encoded,
  options: IssueOptions,
): Promise<FreshBytes> {
  const checked = checkOptions(options, [
    'issuer',
    'subject',
    'secretKey',
    'signer',
    'allowPrehash',
    ...TERM_OPTIONS,
  ]);
  const terms = readTerms(checked);
  const allowPrehash = checkFlag(checked.allowPrehash, 'allowPrehash');
  const parsed = parseRequest(request);
  const name =
    checked.subject === undefined
      ? checkSubject(parsed.subject)
      : parseNewName(checked.subject, 'subject');
  const authorities = parseCertificates([checked.issuer], 'issuer');
  const faultsOf = (authority: Certificate) => [
    ...issuerFaults(authority, { casBelow: terms.ca ? 1 : 0, isAnchor: true }),
    ...validityFaults(authority, terms.validity.notBefore),
    ...(terms.extendedKeyUsages ?? []).flatMap((purpose) =>
      purposeFaults([authority], [purpose], nameOfPurpose(purpose)),
    ),
  ];
  return withSigningKey(checked, async (key) => {
    const authority = authorityFor(key, authorities, faultsOf);
    await checkRequest(parsed, allowPrehash);
    throwWorst(faultsOf(authority));
    return certify(
      {
        name,
        keyIdentifier: keyIdentifierOf(parsed.key),
        publicKeyInfo: parsed.key.der,
      },
      { name: authority.subject, keyIdentifier: ownKeyIdentifier(authority), key },
      terms,
    );
  });
}

/** Of the certificates in the issuer's file, the one of the signing key that is least wrong. */
export function authorityFor(
  key: SigningKey,
  certificates: Certificate[],
  faultsOf: (authority: Certificate) => PicnicError[],
): Certificate {
  const own = certificates.filter((certificate) => isForKey(certificate, key.publicKey.bytes));
  const authority = bestFit(own, faultsOf);
  if (!authority) {
    throw invalidKey("The signing key is not the one in the issuer's certificate.");
  }
  return authority;
}

/** Refuses a name that would make a certificate which other tools cannot load. */
function checkSubject(name: Name): Name {
  if (name.parts.length === 0 || hasEmptyPart(name)) {
    throw invalidArgument('The request has an empty subject, or one with an empty part.');
  }
  for (const { type, value, text } of name.parts.flat()) {
    // A postal address and a unique identifier are the values other than text that are in use.
    const isOtherValue = !SHORT_NAMES.has(type) && [SEQUENCE, BIT_STRING].includes(value.tag);
    if (!text && !isOtherValue) {
      const label = SHORT_NAMES.get(type) ?? type;
      throw invalidFormat(`The request's subject has a ${label} that is empty or is not text.`);
    }
  }
  return name;
}

function certify(subject: Subject, issuer: Issuer, terms: Terms): Promise<FreshBytes> {
  const { validity, ...powers } = terms;
  const toBeSigned = writeToBeSigned({
    issuer: issuer.name,
    validity,
    subject: subject.name,
    publicKeyInfo: subject.publicKeyInfo,
    extensions: {
      ...powers,
      keyIdentifier: subject.keyIdentifier,
      issuerKeyIdentifier: issuer.keyIdentifier,
    },
  });
  return writeSigned(toBeSigned, issuer.key);
}
