/** Who signed a document, and whether their certificate lets them. */

import { IssuerAndSerialNumber, SignerIdentifier } from '@peculiar/asn1-cms';
import { SubjectKeyIdentifier } from '@peculiar/asn1-x509';
import type { Key } from '../arguments/key.ts';
import { equalBytes } from '../formats/der.ts';
import { keyIdentifierOf, toPublicKeyInfo } from '../formats/public-key-info.ts';
import type { Certificate } from '../x509/certificate.ts';
import { canonicalName } from '../x509/name-matching.ts';
import { refusal } from '../x509/rules.ts';

/** Any purpose, code signing, e-mail protection and document signing. */
const DOCUMENT_PURPOSES = [
  '2.5.29.37.0',
  '1.3.6.1.5.5.7.3.3',
  '1.3.6.1.5.5.7.3.4',
  '1.3.6.1.5.5.7.3.36',
];

export function identifyKey(key: Key): SignerIdentifier {
  const label = keyIdentifierOf(toPublicKeyInfo(key));
  return new SignerIdentifier({ subjectKeyIdentifier: new SubjectKeyIdentifier(label) });
}

export function identifyCertificate({ fields }: Certificate): SignerIdentifier {
  const { issuer, serialNumber } = fields;
  const issuerAndSerialNumber = new IssuerAndSerialNumber({ issuer, serialNumber });
  return new SignerIdentifier({ issuerAndSerialNumber });
}

export function namesKey({ subjectKeyIdentifier }: SignerIdentifier, key: Key): boolean {
  return isLabel(subjectKeyIdentifier?.buffer, keyIdentifierOf(toPublicKeyInfo(key)));
}

export function namesCertificate(signer: SignerIdentifier, certificate: Certificate): boolean {
  const { subjectKeyIdentifier, issuerAndSerialNumber: named } = signer;
  if (!named) {
    return isLabel(subjectKeyIdentifier?.buffer, certificate.keyIdentifier);
  }
  return (
    isLabel(named.serialNumber, new Uint8Array(certificate.fields.serialNumber)) &&
    canonicalName(named.issuer) === certificate.canonicalIssuer
  );
}

/** `path` runs from the signer towards its root. A CA's purposes bind all below it. */
export function checkMaySignDocuments(path: Certificate[]): void {
  const signer = path[0] as Certificate;
  const { ca, keyUsages = ca ? [] : ['digitalSignature'] } = signer.info;
  const maySign = keyUsages.includes('digitalSignature') || keyUsages.includes('nonRepudiation');
  const isForOtherWork = ({ info: { extendedKeyUsages = DOCUMENT_PURPOSES } }: Certificate) =>
    !extendedKeyUsages.some((purpose) => DOCUMENT_PURPOSES.includes(purpose));
  const objector = maySign ? path.find(isForOtherWork) : signer;
  if (objector) {
    throw refusal('ERR_KEY_USAGE', objector, 'is not for signing documents');
  }
}

function isLabel(label: ArrayBuffer | undefined, expected: Uint8Array): boolean {
  return label !== undefined && equalBytes(new Uint8Array(label), expected);
}
