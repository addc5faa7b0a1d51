/** What callers are told of a certificate or a request: text, and bytes of their own. */

import { copy, toHex } from '../arguments/bytes.ts';
import { KEY_SETS } from '../formats/algorithms.ts';
import { type Certificate, readCertificate } from '../formats/certificate.ts';
import { unlessRefused } from '../formats/failures.ts';
import type { Encoded } from '../formats/items.ts';
import { LABELS } from '../formats/kinds.ts';
import { describeAltNames, textsOf } from '../formats/names/alternative.ts';
import { formatName } from '../formats/names/format.ts';
import { toPem } from '../formats/pem.ts';
import { EC_KEY, ED25519, type PublicKeyInfo, RSA_KEY } from '../formats/public-key-info.ts';
import type { Request } from '../formats/request.ts';
import { readOne } from '../formats/select.ts';
import { parseCertificates } from './certificates.ts';
import type { CertificateInfo, RequestInfo } from './types.ts';

const OTHER_KEYS = new Map([
  [RSA_KEY, 'RSA'],
  [EC_KEY, 'EC'],
  [ED25519, 'Ed25519'],
]);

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
