/** A detached CMS SignedData (RFC 5652), and the narrow kind of it that we accept. */

import {
  CertificateChoices,
  CertificateSet,
  ContentInfo,
  DigestAlgorithmIdentifiers,
  EncapsulatedContentInfo,
  id_data,
  id_signedData,
  SignedData,
  type SignerIdentifier,
  type SignerInfo,
  SignerInfos,
} from '@peculiar/asn1-cms';
import { AsnProp, AsnPropTypes } from '@peculiar/asn1-schema';
import { Certificate as CertificateSchema } from '@peculiar/asn1-x509';
import type { FreshBytes } from '../arguments/bytes.ts';
import { PREHASH_SIGNATURES } from '../formats/algorithms.ts';
import { fromDer, sortedAsDerSet, toDer } from '../formats/der.ts';
import { invalidFormat, unsupportedAlgorithm } from '../formats/failures.ts';
import { DIGEST_OIDS, type Prehash } from '../formats/hashes.ts';
import { type Encoded, readOne } from '../formats/pem.ts';
import type { Signed } from '../formats/signature.ts';
import { type Certificate, parseCertificate } from '../x509/certificate.ts';
import { againstPolicy, type Claims, readClaims } from './attributes.ts';
import { receivedParts } from './received.ts';

const WHAT = "a document's signature (CMS)";

export const MAX_CERTIFICATES = 32;

/** The library's own type cannot read revocation lists, which we pass over. */
class ReceivedSignedData extends SignedData {}
AsnProp({ type: AsnPropTypes.Any, context: 1, implicit: true, optional: true, repeated: 'set' })(
  ReceivedSignedData.prototype,
  'crls',
);

export interface Envelope extends Claims {
  readonly signer: SignerIdentifier;
  readonly certificates: Certificate[];
  readonly digestAlgorithm: Prehash;
  readonly signed: Signed;
}

export function writeEnvelope(signerInfo: SignerInfo, certificates: Certificate[]): FreshBytes {
  const signedData = new SignedData({
    version: signerInfo.version,
    digestAlgorithms: new DigestAlgorithmIdentifiers([signerInfo.digestAlgorithm]),
    encapContentInfo: new EncapsulatedContentInfo({ eContentType: id_data }),
    signerInfos: new SignerInfos([signerInfo]),
  });
  if (certificates.length > 0) {
    const choices = certificates.map(
      ({ info }) =>
        new CertificateChoices({ certificate: fromDer(info.der, CertificateSchema, WHAT) }),
    );
    signedData.certificates = new CertificateSet(sortedAsDerSet(choices));
  }
  return toDer(new ContentInfo({ contentType: id_signedData, content: toDer(signedData).buffer }));
}

export function readEnvelope(input: Encoded): Envelope {
  const { der } = readOne(input, 'The signature', ['CMS', 'PKCS7']);
  const { contentType, content } = fromDer(der, ContentInfo, WHAT);
  if (contentType !== id_signedData) {
    throw invalidFormat('This CMS message is not a signature.');
  }
  const signedData = fromDer(content, ReceivedSignedData, WHAT);
  const signerInfo = onlySigner(signedData);
  if (!signerInfo.signedAttrs?.length) {
    // Otherwise the attributes of a real signature could be passed off as its document.
    throw againstPolicy('it has no signed attributes');
  }
  const { signedAttributes: data, certificates } = receivedParts(new Uint8Array(content));
  if (certificates.length > MAX_CERTIFICATES) {
    throw againstPolicy(`it holds more than ${MAX_CERTIFICATES} certificates`);
  }
  return {
    ...readClaims(data, signerInfo),
    signer: signerInfo.sid,
    certificates: certificates.map(parseCertificate),
    digestAlgorithm: digestAlgorithmOf(signerInfo),
    signed: {
      data,
      algorithm: signerInfo.signatureAlgorithm,
      signature: signerInfo.signature.buffer,
    },
  };
}

function onlySigner({ signerInfos, encapContentInfo }: SignedData): SignerInfo {
  const [signerInfo] = signerInfos;
  if (!signerInfo || signerInfos.length > 1) {
    throw againstPolicy(`it has ${signerInfos.length} signers, where exactly one is needed`);
  }
  if (encapContentInfo.eContent !== undefined) {
    throw againstPolicy('it holds a document of its own. Only detached signatures are accepted');
  }
  if (encapContentInfo.eContentType !== id_data) {
    throw againstPolicy('it is not over plain data');
  }
  return signerInfo;
}

function digestAlgorithmOf({ digestAlgorithm, signatureAlgorithm }: SignerInfo): Prehash {
  const names = Object.keys(DIGEST_OIDS) as Prehash[];
  const name = names.find((each) => DIGEST_OIDS[each] === digestAlgorithm.algorithm);
  if (!name) {
    throw unsupportedAlgorithm(
      `The signature's digest is ${digestAlgorithm.algorithm}, not one of ${names.join(', ')}.`,
    );
  }
  const prehash = PREHASH_SIGNATURES.get(signatureAlgorithm.algorithm);
  if (prehash && prehash !== name) {
    throw againstPolicy(`its digest is ${name}, but its signature algorithm says ${prehash}`);
  }
  return name;
}
