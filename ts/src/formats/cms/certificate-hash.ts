/** The signed attribute that says which certificate a signer meant (RFC 5035, section 5.4). */

import { readHashAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { equalBytes } from '../bytes.ts';
import type { Value } from '../der/reader.ts';
import { SEQUENCE } from '../der/tags.ts';
import { readInteger, readOctets } from '../der/values.ts';
import { octets, type Pieces, sequence } from '../der/writer.ts';
import { DIGEST_OIDS, hashOf, hashWith, SHA_1, SHA_256 } from '../hashes.ts';
import { readDirectoryNames } from '../names/general.ts';
import { isSameName } from '../names/matching.ts';
import type { Name } from '../names/name.ts';
import type { Certificate } from '../x509/certificate.ts';

export interface CertificateHash {
  readonly algorithm: string;
  readonly hash: Uint8Array;
  readonly issuerAndSerial: { issuers: Name[]; serialNumber: Uint8Array } | undefined;
}

/** The first in the list is the signer's. Version 1 (RFC 2634, section 5.4) knows only SHA-1. */
export function readCertificateHash(attribute: Value, version: 1 | 2): CertificateHash {
  const identifiers = attribute.fields(SEQUENCE, (fields) => {
    const list = fields.take();
    // The policies under which the signer would have the certificate used.
    fields.optional(SEQUENCE);
    return list.open(SEQUENCE);
  });
  return identifiers.take().fields(SEQUENCE, (fields) => {
    const named = version === 2 ? fields.optional(SEQUENCE) : undefined;
    const byDefault = version === 2 ? SHA_256 : SHA_1;
    return {
      algorithm: named ? readHashAlgorithm(named) : byDefault,
      hash: readOctets(fields.take()),
      issuerAndSerial: fields.optional()?.fields(SEQUENCE, (pair) => ({
        issuers: readDirectoryNames(pair.take()),
        serialNumber: readInteger(pair.take()),
      })),
    };
  });
}

/** With SHA-512, since OpenSSL's check of CAdES fails on SHAKE256. */
export function writeCertificateHash(certificate: Certificate): Pieces {
  const hash = hashOf('SHA-512', certificate.der);
  return sequence(sequence(sequence(writeAlgorithm(DIGEST_OIDS['SHA-512']), octets(hash))));
}

export async function isHashOf(
  expected: CertificateHash,
  certificate: Certificate,
): Promise<boolean> {
  const { algorithm, hash, issuerAndSerial: named } = expected;
  const isIssuer = (name: Name) => isSameName(name, certificate.issuer);
  const isNamed =
    !named ||
    (equalBytes(named.serialNumber, certificate.serialNumber) && named.issuers.some(isIssuer));
  const actual = await hashWith(algorithm, certificate.der, { allowSha1: true });
  return isNamed && equalBytes(hash, actual);
}
