/** The narrow kind of CMS signature that we accept. */

import { lacksParameters } from '../formats/algorithms.ts';
import type { Value } from '../formats/der/reader.ts';
import { SEQUENCE } from '../formats/der/tags.ts';
import { unsupportedAlgorithm } from '../formats/failures.ts';
import { DIGEST_OIDS, digestWithOid, PREHASH_SIGNATURES, type Prehash } from '../formats/hashes.ts';
import type { Encoded } from '../formats/items.ts';
import { readOne } from '../formats/select.ts';
import type { Signed } from '../formats/signature.ts';
import {
  asSigned,
  PLAIN_DATA,
  readSignedData,
  readSignerInfo,
  type SignedData,
  type SignerIdentifier,
  type SignerInfo,
  versionFor,
  versionForAttachments,
} from '../formats/signed-data.ts';
import { againstPolicy, type Claims, checkUnsignedAttributes, readClaims } from './attributes.ts';

export const MAX_CERTIFICATES = 32;

export interface Envelope {
  readonly claims: Claims;
  readonly signer: SignerIdentifier;
  /** Not yet read, since a check by key needs none. */
  readonly certificates: Value[];
  readonly digestAlgorithm: Prehash;
  readonly signed: Signed;
}

export function readEnvelope(input: Encoded): Envelope {
  const signedData = readSignedData(readOne(input, 'The signature', 'signature'));
  const signer = onlySigner(signedData);
  const { signedAttributes, unsignedAttributes } = signer;
  if (!signedAttributes) {
    // Otherwise the attributes of a real signature could be passed off as its document.
    throw againstPolicy('it has no signed attributes');
  }
  const certificates = signedData.certificates.filter(({ tag }) => tag === SEQUENCE);
  if (certificates.length > MAX_CERTIFICATES) {
    throw againstPolicy(`it holds more than ${MAX_CERTIFICATES} certificates`);
  }
  // RFC 5652, section 5.3: they are DER, even if the rest is BER.
  const claims = readClaims(signedAttributes.as('DER'), signer);
  if (unsignedAttributes) {
    checkUnsignedAttributes(unsignedAttributes);
  }
  const digestAlgorithm = digestAlgorithmOf(signer);
  checkAgreement(signedData, signer);
  return {
    claims,
    signer: signer.identifier,
    certificates,
    digestAlgorithm,
    signed: {
      data: asSigned(signedAttributes),
      algorithm: signer.signatureAlgorithm,
      signature: signer.signature,
    },
  };
}

function onlySigner({ signers, content, contentType }: SignedData): SignerInfo {
  const [signer] = signers;
  if (!signer || signers.length > 1) {
    throw againstPolicy(`it has ${signers.length} signers, where exactly one is needed`);
  }
  if (content) {
    throw againstPolicy('it holds a document of its own. Only detached signatures are accepted');
  }
  if (contentType !== PLAIN_DATA) {
    throw againstPolicy('it is not over plain data');
  }
  return readSignerInfo(signer);
}

function digestAlgorithmOf({ digestAlgorithm, signatureAlgorithm }: SignerInfo): Prehash {
  const name = digestWithOid(digestAlgorithm.oid);
  if (!name) {
    const names = Object.keys(DIGEST_OIDS).join(', ');
    throw unsupportedAlgorithm(
      `The signature's digest is ${digestAlgorithm.oid}, not one of ${names}.`,
    );
  }
  if (!lacksParameters(digestAlgorithm)) {
    throw againstPolicy(`it gives parameters to ${name}, which takes none`);
  }
  const prehash = PREHASH_SIGNATURES.get(signatureAlgorithm.oid);
  if (prehash && prehash !== name) {
    throw againstPolicy(`its digest is ${name}, but its signature algorithm says ${prehash}`);
  }
  return name;
}

/** RFC 5652, sections 5.1 and 5.3. No signature covers these fields. */
function checkAgreement(signedData: SignedData, signer: SignerInfo): void {
  const { version, digestAlgorithms } = signedData;
  const least = versionFor(signer.identifier);
  const fits = version === least || version === Math.max(least, versionForAttachments(signedData));
  if (signer.version !== least || !fits) {
    throw againstPolicy('its version is not the one that RFC 5652 sets for its contents');
  }
  const isListed = digestAlgorithms.some(
    (listed) => listed.oid === signer.digestAlgorithm.oid && lacksParameters(listed),
  );
  if (digestAlgorithms.length > 0 && !isListed) {
    throw againstPolicy("its list of digests lacks its signer's");
  }
}
