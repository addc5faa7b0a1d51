/** Makes a SignerInfo (RFC 5652, section 5.3), for a document or a time-stamp token. */

import type { Key } from '../arguments/key.ts';
import { invalidKey, type PicnicError } from '../errors.ts';
import { PLAIN_SIGNATURE } from '../formats/algorithms.ts';
import type { NewSigner } from '../formats/cms/signed-data.ts';
import { DIGEST_OIDS, type DigestName } from '../formats/hashes.ts';
import { keyIdentifierOf } from '../formats/keys/public-key-info.ts';
import type { SigningKey } from '../formats/keys/signing-key.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { isForKey } from '../x509/certificate-roles.ts';
import { bestFit, throwWorst } from '../x509/faults.ts';
import { validityFaults } from '../x509/path-rules.ts';
import { encodeAttributes, type Statement } from './attributes.ts';

export async function newSigner(
  key: SigningKey,
  hash: DigestName,
  digest: Uint8Array,
  statement: Statement,
): Promise<NewSigner> {
  const algorithms = { digestAlgorithm: DIGEST_OIDS[hash], signatureAlgorithm: PLAIN_SIGNATURE };
  const signedAttributes = encodeAttributes(digest, algorithms, statement);
  return {
    identifier: statement.certificate ?? { keyIdentifier: keyIdentifierOf(key.publicKey) },
    signedAttributes,
    signature: await key.sign(signedAttributes),
    ...algorithms,
  };
}

/** Of several for the key, it takes one that has no faults and is in date. */
export function ownCertificate(
  key: Key,
  certificates: Certificate[],
  faultsOf: (certificates: Certificate[]) => PicnicError[],
): Certificate {
  const own = bestFit(
    certificates.filter((certificate) => isForKey(certificate, key.bytes)),
    (certificate) => [...faultsOf([certificate]), ...validityFaults(certificate, new Date())],
  );
  if (!own) {
    throw invalidKey('None of the certificates is for the signing key.');
  }
  throwWorst(faultsOf([own]));
  return own;
}
