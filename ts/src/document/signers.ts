/** Which certificate a signature names, and whether that lets its key sign documents. */

import { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { type Certificate, ownKeyIdentifier, readCertificate } from '../formats/certificate.ts';
import { attempt } from '../formats/failures.ts';
import { canonicalName } from '../formats/names/matching.ts';
import { type Name, readName } from '../formats/names/name.ts';
import type { SignerIdentifier } from '../formats/signed-data.ts';
import { refusal } from '../x509/faults.ts';
import type { Envelope } from './envelope.ts';

/** Any purpose, code signing, e-mail protection and document signing. */
const DOCUMENT_PURPOSES = [
  '2.5.29.37.0',
  '1.3.6.1.5.5.7.3.3',
  '1.3.6.1.5.5.7.3.4',
  '1.3.6.1.5.5.7.3.36',
];

export interface Carried {
  readonly certificates: Certificate[];
  /** Those of them that the signature names as its signer's. */
  readonly named: Certificate[];
  /** Why each of the others could not be read. */
  readonly unreadable: PicnicError[];
}

/** A certificate that cannot be read matters only if it may be the signer's. */
export function readCarried({ certificates: values, signer }: Envelope): Carried {
  const outcomes = values.map((value) =>
    attempt(() => readCertificate(value.as('DER', 'a certificate'))),
  );
  const certificates = outcomes.flatMap((each) => (each instanceof PicnicError ? [] : [each]));
  const unreadable = outcomes.filter((each) => each instanceof PicnicError);
  const named = certificatesNamed(signer, certificates);
  if ('issuer' in signer && named.length === 0 && unreadable.length > 0) {
    throw unreadable[0];
  }
  return { certificates, named, unreadable };
}

export function certificatesNamed(signer: SignerIdentifier, all: Certificate[]): Certificate[] {
  if ('keyIdentifier' in signer) {
    return all.filter((each) => equalBytes(ownKeyIdentifier(each), signer.keyIdentifier));
  }
  const isIssuer = (name: Name): boolean =>
    equalBytes(name.der, signer.issuer.encoded) ||
    canonicalName(name) === canonicalName(readName(signer.issuer));
  return all.filter(
    (each) => equalBytes(each.serialNumber, signer.serialNumber) && isIssuer(each.issuer),
  );
}

/** `path` runs from the signer towards its root. A CA's purposes bind all below it. */
export function purposeFaults(path: Certificate[]): PicnicError[] {
  const signer = path[0] as Certificate;
  const { ca, keyUsages = ca ? [] : ['digitalSignature'] } = signer.extensions;
  const maySign = keyUsages.includes('digitalSignature') || keyUsages.includes('nonRepudiation');
  const isForOtherWork = ({ extensions: { extendedKeyUsages = DOCUMENT_PURPOSES } }: Certificate) =>
    !extendedKeyUsages.some((purpose) => DOCUMENT_PURPOSES.includes(purpose));
  const objector = maySign ? path.find(isForOtherWork) : signer;
  return objector ? [refusal('ERR_KEY_USAGE', objector, 'is not for signing documents')] : [];
}
