import { CMSVersion, SignerInfo } from '@peculiar/asn1-cms';
import { OctetString } from '@peculiar/asn1-schema';
import type { FreshBytes } from '../arguments/bytes.ts';
import type { Key } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, invalidKey } from '../errors.ts';
import type { Encoded } from '../formats/pem.ts';
import { type SigningKeyOptions, withSigningKey } from '../formats/signer.ts';
import { type Certificate, isForKey, parseCertificates } from '../x509/certificate.ts';
import { bestFit, checkValidity } from '../x509/rules.ts';
import { createAttributes, encodeAttributes, SIGNING_ALGORITHMS } from './attributes.ts';
import { checkReadingOptions, digestOf, type ReadingOptions, unlessAborted } from './digest.ts';
import { MAX_CERTIFICATES, writeEnvelope } from './envelope.ts';
import { checkMaySignDocuments, identifyCertificate, identifyKey } from './signers.ts';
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
    checkOptions(options, ['secretKey', 'signer', 'certificates', 'onProgress', 'signal']);
    checkReadingOptions(options);
    const certificates = parseCertificates(options.certificates ?? [], 'certificates');
    if (certificates.length > MAX_CERTIFICATES) {
      throw invalidArgument(`A signature holds at most ${MAX_CERTIFICATES} certificates.`);
    }
    return withSigningKey(options, async (key) => {
      const identity = identify(key.publicKey, certificates);
      const signedAttrs = createAttributes(await digestOf(reader, 'SHAKE256', options));
      const signed = await unlessAborted(key.sign(encodeAttributes(signedAttrs)), options.signal);
      const signature = new OctetString(signed);
      return writeEnvelope(
        new SignerInfo({ ...identity, ...SIGNING_ALGORITHMS, signedAttrs, signature }),
        certificates,
      );
    });
  });
}

function identify(key: Key, certificates: Certificate[]): Pick<SignerInfo, 'version' | 'sid'> {
  if (certificates.length === 0) {
    return { version: CMSVersion.v3, sid: identifyKey(key) };
  }
  const candidates = certificates.filter((certificate) => isForKey(certificate, key));
  const own = bestFit(candidates, (certificate) => {
    checkMaySignDocuments([certificate]);
    checkValidity(certificate, new Date());
  });
  if (!own) {
    throw invalidKey('None of the certificates is for the signing key.');
  }
  checkMaySignDocuments([own]);
  return { version: CMSVersion.v1, sid: identifyCertificate(own) };
}
