/** Reading certificates. Nothing here says that one is to be trusted. */

import { bytesToHex } from '@noble/hashes/utils';
import {
  AuthorityKeyIdentifier,
  BasicConstraints,
  Certificate as CertificateSchema,
  ExtendedKeyUsage,
  type Extension,
  id_ce_authorityKeyIdentifier,
  id_ce_basicConstraints,
  id_ce_extKeyUsage,
  id_ce_keyUsage,
  id_ce_subjectKeyIdentifier,
  KeyUsage,
  SubjectKeyIdentifier,
  type TBSCertificate,
  Version,
} from '@peculiar/asn1-x509';
import type { FreshBytes } from '../arguments/bytes.ts';
import type { Key } from '../arguments/key.ts';
import { equalBytes, fromDer, fromExactDer, toDer } from '../formats/der.ts';
import { invalidFormat } from '../formats/failures.ts';
import { type Encoded, readList } from '../formats/pem.ts';
import { keyIdentifierOf } from '../formats/public-key-info.ts';
import type { Signed } from '../formats/signature.ts';
import { canonicalName } from './name-matching.ts';
import { formatName } from './names.ts';
import { describeSubject } from './subject.ts';
import { type CertificateInfo, KEY_USAGES, type KeyUsageName } from './types.ts';

export const CERTIFICATE_LABELS = ['CERTIFICATE', 'X509 CERTIFICATE'] as const;

/** For those that we read. */
const MAX_EXTENSION_BYTES = 8192;

export interface Certificate {
  readonly info: CertificateInfo;
  readonly fields: TBSCertificate;
  readonly signed: Signed;
  readonly canonicalSubject: string;
  readonly canonicalIssuer: string;
  readonly keyIdentifier: Uint8Array;
  readonly issuerKeyIdentifier: Uint8Array | undefined;
}

export function parseCertificates(list: readonly Encoded[], name: string): Certificate[] {
  return readList(list, name, CERTIFICATE_LABELS).map(({ der }) => parseCertificate(der));
}

export function parseCertificate(der: FreshBytes): Certificate {
  const certificate = fromExactDer(der, CertificateSchema, 'a certificate');
  const { tbsCertificate: fields, signatureAlgorithm: algorithm } = certificate;
  if (!fields.signature.isEqual(algorithm)) {
    throw invalidFormat('The certificate names two signature algorithms, so it is damaged.');
  }
  if (fields.extensions && fields.version !== Version.v3) {
    throw invalidFormat('The certificate has extensions, but is not of version 3.');
  }
  const extension = extensionReader(Array.from(fields.extensions ?? []));
  const constraints = extension(id_ce_basicConstraints, BasicConstraints);
  const usage = extension(id_ce_keyUsage, KeyUsage);
  const purposes = extension(id_ce_extKeyUsage, ExtendedKeyUsage);
  const ownLabel = extension(id_ce_subjectKeyIdentifier, SubjectKeyIdentifier);
  const issuerLabel = extension(
    id_ce_authorityKeyIdentifier,
    AuthorityKeyIdentifier,
  )?.keyIdentifier;
  const pathLength = constraints?.pathLenConstraint;
  return {
    info: {
      der,
      ...describeSubject(fields.subject, fields.subjectPublicKeyInfo),
      issuer: formatName(fields.issuer),
      serialNumber: bytesToHex(new Uint8Array(fields.serialNumber)),
      notBefore: fields.validity.notBefore.getTime(),
      notAfter: fields.validity.notAfter.getTime(),
      ca: constraints?.cA ?? false,
      pathLength: pathLength === undefined ? undefined : Number(pathLength),
      keyUsages: usage && namesOf(usage),
      extendedKeyUsages: purposes && Array.from(purposes),
    },
    fields,
    signed: { data: toDer(fields), algorithm, signature: certificate.signatureValue },
    canonicalSubject: canonicalName(fields.subject),
    canonicalIssuer: canonicalName(fields.issuer),
    keyIdentifier: ownLabel
      ? new Uint8Array(ownLabel.buffer)
      : keyIdentifierOf(fields.subjectPublicKeyInfo),
    issuerKeyIdentifier: issuerLabel && new Uint8Array(issuerLabel.buffer),
  };
}

export function isForKey({ info }: Certificate, key: Key): boolean {
  return info.publicKey !== undefined && equalBytes(info.publicKey, key.bytes);
}

function extensionReader(extensions: Extension[]) {
  const values = new Map(extensions.map(({ extnID, extnValue }) => [extnID, extnValue.buffer]));
  if (values.size < extensions.length) {
    throw invalidFormat('The certificate has an extension twice.');
  }
  return <Value>(oid: string, type: new () => Value): Value | undefined => {
    const value = values.get(oid);
    if (value && value.byteLength > MAX_EXTENSION_BYTES) {
      throw invalidFormat(`The certificate's extension ${oid} is too long.`);
    }
    return value && fromDer(value, type, "a certificate's extension");
  };
}

function namesOf({ value, unusedBits }: KeyUsage): KeyUsageName[] {
  const bytes = new Uint8Array(value);
  const named = KEY_USAGES.slice(0, Math.max(0, 8 * bytes.length - unusedBits));
  return named.filter((_, bit) => (bytes[bit >> 3] ?? 0) & (0x80 >> (bit % 8)));
}
