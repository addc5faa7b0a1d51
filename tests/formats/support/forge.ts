/** Makes what our own functions refuse to, with correct signatures. */

import { ContentInfo, SignedData } from '@peculiar/asn1-cms';
import { AsnConvert, OctetString } from '@peculiar/asn1-schema';
import { Certificate, Extension } from '@peculiar/asn1-x509';
import { sign } from 'picnic-pq';
import { BIT_STRING, edited, OCTET_STRING, SET, SIGNATURE, tlv, valueAt } from './der.ts';

export const encode = (value: unknown) => new Uint8Array(AsnConvert.serialize(value));

export const encodeAttributes = (attributes) => tlv(SET, ...Array.from(attributes, encode));

/** `prepare` turns the signed part into the message, for pre-hash signatures. */
export function forgeCertificate(
  der: Uint8Array,
  secretKey: Uint8Array,
  change,
  prepare = (data) => data,
) {
  const certificate = AsnConvert.parse(der, Certificate);
  change(certificate.tbsCertificate);
  certificate.signatureAlgorithm = certificate.tbsCertificate.signature;
  certificate.signatureValue = sign(prepare(encode(certificate.tbsCertificate)), secretKey).buffer;
  return encode(certificate);
}

export const settingExtension =
  (extnID: string, value: unknown, critical = true) =>
  (fields) => {
    const at = fields.extensions.findIndex((extension) => extension.extnID === extnID);
    const extnValue = new OctetString(encode(value));
    fields.extensions[at < 0 ? fields.extensions.length : at] = new Extension({
      extnID,
      critical,
      extnValue,
    });
  };

export const signedDataOf = (der: Uint8Array) =>
  AsnConvert.parse(AsnConvert.parse(der, ContentInfo).content, SignedData);

/** Signs the changed attributes again if it is given a key. */
export function forgeSignature(
  der: Uint8Array,
  change,
  secretKey?: Uint8Array,
  prepare = (data) => data,
) {
  const signedData = signedDataOf(der);
  const [signer] = signedData.signerInfos;
  change(signer, signedData);
  if (secretKey) {
    signer.signature = new OctetString(
      sign(prepare(encodeAttributes(signer.signedAttrs)), secretKey),
    );
  }
  const { contentType } = AsnConvert.parse(der, ContentInfo);
  return encode(new ContentInfo({ contentType, content: encode(signedData).buffer }));
}

/** Signs an edited certificate or request again. */
export const resigned = (der: Uint8Array, secretKey: Uint8Array) =>
  edited(der, [2], tlv(BIT_STRING, '00', sign(valueAt(der, [0]), secretKey)));

/** The same for the attributes of a document's signature. */
export function withAttributesResigned(der: Uint8Array, secretKey: Uint8Array) {
  const attributes = valueAt(der, SIGNATURE.attributes).with(0, SET);
  return edited(der, SIGNATURE.signature, tlv(OCTET_STRING, sign(attributes, secretKey)));
}
