/** Time-stamp tokens and replies (RFC 3161), of any time and with any fault. */

import { createHash } from 'node:crypto';
import {
  appending,
  attribute,
  CERTIFICATE,
  edited,
  extension,
  fieldsOf,
  generalizedTime,
  INTEGER,
  integer,
  OCTET_STRING,
  oid,
  SET,
  SIGNATURE,
  sequence,
  split,
  tlv,
  valueAt,
} from './der.ts';
import { certify, type HashName, type Holder, hashAlgorithm, type SigningKey } from './holders.ts';

const PKCS9 = '1.2.840.113549.1.9';
const TOKEN_ATTRIBUTE = `${PKCS9}.16.2.14`;
export const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';
const TST_INFO = `${PKCS9}.16.1.4`;

export const purposes = (ids: string[], { critical = true } = {}) =>
  extension('2.5.29.37', sequence(...ids.map(oid)), { critical });

export const certifyTsa = (key: SigningKey, issuer?: Holder, terms = {}) =>
  certify('Clock', key, issuer, { extensions: [purposes([TIME_STAMPING])], ...terms });

const hashed = (name: HashName, data: Uint8Array) =>
  tlv(OCTET_STRING, createHash(name).update(data).digest());

export const imprintOf = (data: Uint8Array, name: HashName = 'sha512') =>
  sequence(hashAlgorithm(name), hashed(name, data));

/** ESSCertID for SHA-1, and else ESSCertIDv2. */
export function binding(certificate: Uint8Array, name: HashName = 'sha256'): Uint8Array {
  const algorithm = name === 'sha1' || name === 'sha256' ? '' : hashAlgorithm(name);
  const identifiers = sequence(sequence(sequence(algorithm, hashed(name, certificate))));
  return attribute(`${PKCS9}.16.2.${name === 'sha1' ? 12 : 47}`, identifiers);
}

interface TokenTerms {
  readonly genTime?: Uint8Array;
  /** The fields of TSTInfo after genTime, such as the nonce. */
  readonly lastFields?: Uint8Array[];
  readonly contentType?: string;
  readonly signedContentType?: string;
  readonly bindings?: Uint8Array[];
  readonly certificates?: Uint8Array[];
}

/** Where the fields lie in a token, beyond those of `SIGNATURE`. */
export const TOKEN = { info: [1, 0, 2, 1, 0] };

export function tokenBy(
  { key, certificate }: Holder,
  imprint: Uint8Array,
  {
    genTime = generalizedTime(new Date()),
    lastFields = [],
    contentType = TST_INFO,
    signedContentType = contentType,
    bindings = [binding(certificate)],
    certificates = [certificate],
  }: TokenTerms = {},
): Uint8Array {
  const info = sequence(integer(1), oid('1.2.3.4'), imprint, integer(7), genTime, ...lastFields);
  const attributes = [
    attribute(`${PKCS9}.3`, oid(signedContentType)),
    attribute(`${PKCS9}.4`, hashed(key.hash, info)),
    ...bindings,
  ].sort(Buffer.compare);
  const signer = sequence(
    integer(1),
    sequence(
      ...[CERTIFICATE.issuer, CERTIFICATE.serialNumber].map((at) => valueAt(certificate, at)),
    ),
    hashAlgorithm(key.hash),
    tlv(0xa0, ...attributes),
    key.algorithm,
    tlv(OCTET_STRING, key.sign(tlv(SET, ...attributes))),
  );
  const signedData = sequence(
    integer(3),
    tlv(SET, hashAlgorithm(key.hash)),
    sequence(oid(contentType), tlv(0xa0, tlv(OCTET_STRING, info))),
    certificates.length > 0 ? tlv(0xa0, ...certificates) : '',
    tlv(SET, signer),
  );
  return sequence(oid('1.2.840.113549.1.7.2'), tlv(0xa0, signedData));
}

export const signersOf = (signature: Uint8Array) => fieldsOf(valueAt(signature, SIGNATURE.signers));

/** What a token on this SignerInfo is over. */
export const signatureValueOf = (signer: Uint8Array) => split(valueAt(signer, [5])).contents;

/** For a SignerInfo whose first unsigned attribute is its token. */
export const tokenOf = (signer: Uint8Array) => valueAt(signer, [6, 0, 1, 0]);

export const attaching = (...tokens: Uint8Array[]) =>
  appending(tlv(0xa1, attribute(TOKEN_ATTRIBUTE, ...tokens)));

/** For a signature whose first signer has no unsigned attribute. */
export const withTokens = (signature: Uint8Array, ...tokens: Uint8Array[]) =>
  edited(signature, SIGNATURE.signer, attaching(...tokens));

export function readTsaRequest(request: Uint8Array) {
  const [version, imprint, ...others] = fieldsOf(request);
  const nonce = others.find(([tag]) => tag === INTEGER) as Uint8Array;
  return { version, imprint, nonce, others };
}

export const granting = (token: Uint8Array, status = 0) =>
  sequence(sequence(integer(status)), token);

/** A TSA for `addTimestamp`. */
export const answering =
  (tsa: Holder, terms: TokenTerms = {}) =>
  async (request: Uint8Array) => {
    const { imprint, nonce } = readTsaRequest(request);
    return granting(tokenBy(tsa, imprint, { lastFields: [nonce], ...terms }));
  };
