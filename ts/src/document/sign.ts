import type { FreshBytes } from '../arguments/bytes.ts';
import type { Key } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, invalidKey } from '../errors.ts';
import type { Certificate } from '../formats/certificate.ts';
import type { Encoded } from '../formats/items.ts';
import { keyIdentifierOf } from '../formats/public-key-info.ts';
import { encodeSignedData } from '../formats/signed-data.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { isForKey, parseCertificates } from '../x509/certificates.ts';
import { bestFit, throwWorst } from '../x509/faults.ts';
import { validityFaults } from '../x509/rules.ts';
import { encodeAttributes, SIGNING_ALGORITHMS } from './attributes.ts';
import { checkReadingOptions, digestOf, type ReadingOptions, unlessAborted } from './digest.ts';
import { MAX_CERTIFICATES } from './envelope.ts';
import { purposeFaults } from './signers.ts';
import { type DocumentSource, withReader } from './source.ts';

export interface SignDocumentOptions extends SigningKeyOptions, ReadingOptions {
  /** The signer's certificate and those that link it to a root, to travel in the signature. */
  certificates?: readonly Encoded[] | undefined;
}

/** A detached CMS signature, in DER. The source is read once, and then closed. */
export function signDocument(
  source: DocumentSource,
  options: SignDocumentOptions,
): Promise<FreshBytes> {
  return withReader(source, (reader) => {
    const checked = checkOptions(options, [
      'secretKey',
      'signer',
      'certificates',
      'onProgress',
      'signal',
    ]);
    checkReadingOptions(checked);
    const certificates = parseCertificates(checked.certificates ?? [], 'certificates');
    if (certificates.length > MAX_CERTIFICATES) {
      throw invalidArgument(`A signature holds at most ${MAX_CERTIFICATES} certificates.`);
    }
    return withSigningKey(checked, async (key) => {
      const own = certificates.length > 0 ? ownCertificate(key.publicKey, certificates) : undefined;
      const signedAttributes = encodeAttributes(await digestOf(reader, 'SHAKE256', checked), own);
      const signerInfo = {
        identifier: own ?? { keyIdentifier: keyIdentifierOf(key.publicKey) },
        digestAlgorithm: SIGNING_ALGORITHMS.digestAlgorithm.oid,
        signedAttributes,
        signatureAlgorithm: SIGNING_ALGORITHMS.signatureAlgorithm.oid,
        signature: await unlessAborted(key.sign(signedAttributes), checked.signal),
      };
      return encodeSignedData(
        signerInfo,
        certificates.map(({ der }) => der),
      );
    });
  });
}

function ownCertificate(key: Key, certificates: Certificate[]): Certificate {
  const own = bestFit(
    certificates.filter((certificate) => isForKey(certificate, key)),
    (certificate) => [...purposeFaults([certificate]), ...validityFaults(certificate, new Date())],
  );
  if (!own) {
    throw invalidKey('None of the certificates is for the signing key.');
  }
  throwWorst(purposeFaults([own]));
  return own;
}
