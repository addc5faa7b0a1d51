/** What callers are told of a certificate or a request: text, and bytes of their own. */

import { copy, toHex } from '../arguments/bytes.ts';
import { KEY_SETS } from '../formats/algorithms.ts';
import type { Certificate } from '../formats/certificate.ts';
import { formatName } from '../formats/names/format.ts';
import { EC_KEY, ED25519, type PublicKeyInfo, RSA_KEY } from '../formats/public-key-info.ts';
import type { Request } from '../formats/request.ts';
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
  const names = extensions.altNames();
  return Object.assign(describeRequest(certificate), {
    issuer: formatName(issuer),
    serialNumber: toHex(serialNumber),
    notBefore: new Date(validity.notBefore),
    notAfter: new Date(validity.notAfter),
    ca: extensions.ca,
    pathLength: extensions.pathLength,
    keyUsages: extensions.keyUsages?.slice(),
    extendedKeyUsages: extensions.extendedKeyUsages?.slice(),
    altNames: names && { dns: [...names.dns], ip: [...names.ip], email: [...names.email] },
  });
}
