/** The signed attribute that says which certificate a signer meant (RFC 5035, section 5.4). */

import { copy } from '../arguments/bytes.ts';
import { lacksParameters, readAlgorithm, writeAlgorithm } from './algorithms.ts';
import { equalBytes } from './bytes.ts';
import type { Certificate } from './certificate.ts';
import type { Value } from './der/reader.ts';
import { SEQUENCE } from './der/tags.ts';
import { readInteger, readOctets } from './der/values.ts';
import { octets, type Pieces, sequence } from './der/writer.ts';
import { unsupportedAlgorithm } from './failures.ts';
import { DIGEST_OIDS, digestWithOid, hashOf } from './hashes.ts';
import { readGeneralNames } from './names/general.ts';
import { canonicalName } from './names/matching.ts';
import type { Name } from './names/name.ts';
import { platformSubtle } from './subtle.ts';

const SHA_1 = '1.3.14.3.2.26';
const SHA_256 = '2.16.840.1.101.3.4.2.1';
/** Those that documents are not hashed with. Other tools choose them, and Web Crypto has them. */
const SHORT_HASHES = new Map([
  [SHA_1, 'SHA-1'],
  [SHA_256, 'SHA-256'],
  ['2.16.840.1.101.3.4.2.2', 'SHA-384'],
]);

/** A signer uses one certificate for many documents. */
const ownHashes = new WeakMap<Certificate, Uint8Array>();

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
    const algorithm = named ? readAlgorithm(named) : { oid: version === 2 ? SHA_256 : SHA_1 };
    if (!lacksParameters(algorithm)) {
      throw attribute.damaged('a hash has parameters');
    }
    return {
      algorithm: algorithm.oid,
      hash: readOctets(fields.take()),
      issuerAndSerial: fields.optional()?.fields(SEQUENCE, (pair) => ({
        issuers: readGeneralNames(pair.take()),
        serialNumber: readInteger(pair.take()),
      })),
    };
  });
}

/** With SHAKE256, which whoever verifies our signatures has, and which the core makes quick. */
export function writeCertificateHash(certificate: Certificate): Pieces {
  const hash = ownHashes.get(certificate) ?? hashOf('SHAKE256', certificate.der);
  ownHashes.set(certificate, hash);
  return sequence(sequence(sequence(writeAlgorithm(DIGEST_OIDS.SHAKE256), octets(hash))));
}

export async function isHashOf(
  expected: CertificateHash,
  certificate: Certificate,
): Promise<boolean> {
  const { algorithm, hash, issuerAndSerial: named } = expected;
  const isIssuer = (name: Name) => canonicalName(name) === canonicalName(certificate.issuer);
  const isNamed =
    !named ||
    (equalBytes(named.serialNumber, certificate.serialNumber) && named.issuers.some(isIssuer));
  return isNamed && equalBytes(hash, await hashWith(algorithm, certificate.der));
}

async function hashWith(algorithm: string, bytes: Uint8Array): Promise<Uint8Array> {
  const digest = digestWithOid(algorithm);
  if (digest) {
    return hashOf(digest, bytes);
  }
  const name = SHORT_HASHES.get(algorithm);
  if (!name) {
    throw unsupportedAlgorithm(
      `The signature names its certificate by the unknown hash ${algorithm}.`,
    );
  }
  return new Uint8Array(await platformSubtle().digest(name, copy(bytes)));
}
