/** What callers are told of a certificate or a CSR: text, and bytes of their own. */

import { copy, type FreshBytes, toHex } from '../arguments/bytes.ts';
import { KEY_SETS } from '../formats/algorithms.ts';
import { LABELS } from '../formats/files/item-kinds.ts';
import { toPem } from '../formats/files/pem.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { readOne } from '../formats/files/select-items.ts';
import { EC_KEY, ED25519, type PublicKeyInfo, RSA_KEY } from '../formats/keys/public-key-info.ts';
import { type AltNames, describeAltNames, textsOf } from '../formats/names/alternative.ts';
import { formatName } from '../formats/names/format.ts';
import { unlessRefused } from '../formats/refusals.ts';
import {
  type Certificate,
  parseCertificates,
  readCertificate,
} from '../formats/x509/certificate.ts';
import type { Request } from '../formats/x509/csr.ts';
import type { KeyUsageName } from '../formats/x509/extensions.ts';

const OTHER_KEYS = new Map([
  [RSA_KEY, 'RSA'],
  [EC_KEY, 'EC'],
  [ED25519, 'Ed25519'],
]);

export interface SubjectInfo {
  /** The subject's name, written as in RFC 4514, with control characters escaped. */
  readonly subject: string;
  /** The name of a parameter set, `RSA`, `EC`, `Ed25519`, or else an OID. */
  readonly keyAlgorithm: string;
  /** The raw public key, as `verify` takes it. Undefined unless the key is Picnic's. */
  readonly publicKey: FreshBytes | undefined;
  /** The key as a DER SubjectPublicKeyInfo. */
  readonly publicKeyInfo: FreshBytes;
}

/** What a CSR says. */
export interface RequestInfo extends SubjectInfo {
  /** The whole CSR, in DER. */
  readonly der: FreshBytes;
}

/** What a certificate says. */
export interface CertificateInfo extends SubjectInfo {
  /** The whole certificate, in DER. */
  readonly der: FreshBytes;
  /** The name of whoever signed it, written as `subject` is. */
  readonly issuer: string;
  /** Its serial number, in hex. */
  readonly serialNumber: string;
  /** When it becomes valid. */
  readonly notBefore: Date;
  /** When it expires. */
  readonly notAfter: Date;
  /** Whether it is that of a certificate authority. */
  readonly ca: boolean;
  /** How many CAs may follow this one in a chain. Undefined means any number. */
  readonly pathLength: number | undefined;
  /** Its key usages, by RFC 5280's names. Undefined means that the certificate sets no limit. */
  readonly keyUsages: KeyUsageName[] | undefined;
  /** Its extended key usages, as OIDs. Undefined means that the certificate sets no limit. */
  readonly extendedKeyUsages: string[] | undefined;
  /** Its host names and addresses. Undefined if it has no alternative names that can be read. */
  readonly altNames: AltNames | undefined;
  /** The URLs at which its issuer publishes CRLs, if it names any. */
  readonly crlUrls: string[] | undefined;
  /** If it has name constraints: the DNS and e-mail domains among those that it permits. */
  readonly permittedNames: Pick<AltNames, 'dns' | 'email'> | undefined;
}

export function nameOfKey({ algorithm: { oid } }: PublicKeyInfo): string {
  return KEY_SETS.get(oid)?.name ?? OTHER_KEYS.get(oid) ?? oid;
}

export function describeRequest({ der, subject, key }: Request | Certificate): RequestInfo {
  return {
    der: copy(der),
    subject: formatName(subject),
    keyAlgorithm: nameOfKey(key),
    publicKey: key.publicKey && copy(key.publicKey),
    publicKeyInfo: copy(key.der),
  };
}

export function describeCertificate(certificate: Certificate): CertificateInfo {
  const { issuer, serialNumber, validity, extensions } = certificate;
  const names = unlessRefused(extensions.altNames());
  const crlUrls = extensions.distributionPoints()?.flatMap(({ urls }) => urls);
  const permitted = extensions.nameConstraints?.permitted;
  return Object.assign(describeRequest(certificate), {
    issuer: formatName(issuer),
    serialNumber: toHex(serialNumber),
    notBefore: new Date(validity.notBefore),
    notAfter: new Date(validity.notAfter),
    ca: extensions.ca,
    pathLength: extensions.pathLength,
    keyUsages: extensions.keyUsages?.slice(),
    extendedKeyUsages: extensions.extendedKeyUsages?.slice(),
    altNames: names && describeAltNames(names),
    crlUrls: crlUrls?.length ? crlUrls : undefined,
    permittedNames: permitted && {
      dns: textsOf(permitted, 'dns'),
      email: textsOf(permitted, 'email'),
    },
  });
}

/**
 * What each certificate in a file says, unchecked. To check one, use `verifyCertificate`.
 *
 * @param input DER, or PEM with one certificate or more.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not a certificate.
 * @throws `ERR_INVALID_KEY` if the Picnic key in it is malformed.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createSelfSigned, readCertificates } from 'picnic-pq/x509';
 *
 * const der = await createSelfSigned({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * readCertificates(der)[0].keyAlgorithm; // => 'picnic-L1-FS'
 * ```
 */
export function readCertificates(input: Encoded): CertificateInfo[] {
  return parseCertificates([input], 'The certificate').map(describeCertificate);
}

/**
 * Writes a certificate as PEM.
 *
 * @param certificate DER or PEM.
 * @throws `ERR_INVALID_FORMAT` if the input is damaged, too large, or not exactly one certificate.
 * @throws `ERR_INVALID_KEY` if the Picnic key in it is malformed.
 * @throws `ERR_INVALID_ARGUMENT` if it is neither text nor bytes.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { certificateToPem, createSelfSigned } from 'picnic-pq/x509';
 *
 * const der = await createSelfSigned({ subject: 'CN=Alice', secretKey: keygen().secretKey });
 * certificateToPem(der).startsWith('-----BEGIN CERTIFICATE-----'); // => true
 * ```
 */
export function certificateToPem(certificate: Encoded): string {
  const { der } = readCertificate(readOne(certificate, 'The certificate', 'certificate'));
  return toPem(LABELS.certificate[0], der);
}
