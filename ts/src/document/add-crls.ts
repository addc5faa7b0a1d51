import type { FreshBytes } from '../arguments/bytes.ts';
import { invalidArgument } from '../errors.ts';
import { encodeSignedData, partsOf, union, withCertificates } from '../formats/cms/signed-data.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { MAX_EMBEDDED_CRLS, readCrlFiles } from '../x509/trust-files.ts';
import { readableSigners, readDetachedSignature } from './detached-signature.ts';
import { MAX_CERTIFICATES } from './embedded.ts';

/**
 * Embeds CRLs in a signature, beside those that it has. A revocation in them always counts against
 * a signer. With `revocationAt: 'timestamp'`, those that were made after the time-stamp token can
 * also show that a signer was not revoked.
 *
 * @param signature A CMS signature, as DER, BER or PEM. It is not changed.
 * @param crls Files of CRLs, as PEM or DER. Certificates in them are embedded too. Nothing is verified.
 * @returns The signature with the CRLs, in DER.
 * @throws `ERR_INVALID_FORMAT` if a file is damaged or holds no CRL, or a code of `readSignature`.
 * @throws `ERR_INVALID_ARGUMENT` for an empty array, or if the signature would have over 64 CRLs,
 *   32 certificates or 16 MiB.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { addCrls, readSignature, signDocument } from 'picnic-pq/document';
 * import { createCrl, createSelfSigned } from 'picnic-pq/x509';
 *
 * const { secretKey } = keygen();
 * const issuer = await createSelfSigned({ subject: 'CN=Root', secretKey, ca: true });
 * const signature = await signDocument(new Blob(['Pay 10.']), { secretKey: keygen().secretKey });
 *
 * const archived = await addCrls(signature, [await createCrl({ issuer, secretKey })]);
 * readSignature(archived).crls[0].issuer; // => 'CN=Root'
 * ```
 */
export async function addCrls(signature: Encoded, crls: readonly Encoded[]): Promise<FreshBytes> {
  const detached = readDetachedSignature(signature);
  readableSigners(detached);
  const added = readCrlFiles(crls);
  if (added.crls.length === 0) {
    throw invalidArgument('crls must hold at least one CRL.');
  }
  const parts = withCertificates(partsOf(detached.signedData), added.certificates);
  const all = union(
    parts.crls,
    added.crls.map(({ der }) => der),
  );
  if (all.length > MAX_EMBEDDED_CRLS || parts.certificates.length > MAX_CERTIFICATES) {
    throw invalidArgument(
      `A signature holds at most ${MAX_EMBEDDED_CRLS} CRLs and ${MAX_CERTIFICATES} certificates.`,
    );
  }
  return encodeSignedData({ ...parts, crls: all });
}
