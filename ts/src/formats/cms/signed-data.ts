/** A CMS SignedData (RFC 5652, section 5), as slices of its bytes. */

import { type FreshBytes, join, totalLength } from '../../arguments/bytes.ts';
import { invalidArgument } from '../../errors.ts';
import { type Algorithm, readAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { equalBytes } from '../bytes.ts';
import type { Value } from '../der/reader.ts';
import { constructed, INTEGER, OCTET_STRING, primitive, SEQUENCE, SET } from '../der/tags.ts';
import { readCount, readInteger, readOctets, readOid } from '../der/values.ts';
import {
  anyOid,
  count,
  header,
  octets,
  oid,
  type Pieces,
  sequence,
  setOf,
  tagged,
} from '../der/writer.ts';
import { SIGNED_DATA } from '../files/item-kinds.ts';
import { MAX_ENCODED_BYTES } from '../limits.ts';
import { invalidFormat } from '../refusals.ts';
import type { Certificate } from '../x509/certificate.ts';

export const PLAIN_DATA = '1.2.840.113549.1.7.1';

export const CONTENT = constructed(0);
const CERTIFICATES = constructed(0);
const CRLS = constructed(1);
const KEY_IDENTIFIER = primitive(0);
const SIGNED_ATTRIBUTES = constructed(0);
const UNSIGNED_ATTRIBUTES = constructed(1);

/** Section 5.1: the version that each unusual kind of certificate or CRL calls for. */
const VERSION_FOR_CERTIFICATE = new Map([
  [constructed(1), 3],
  [constructed(2), 4],
  [constructed(3), 5],
]);
const VERSION_FOR_CRL = new Map([[constructed(1), 5]]);

export interface SignedData {
  readonly version: number;
  readonly digestAlgorithms: Algorithm[];
  readonly contentType: string;
  readonly content: Value | undefined;
  /** Unread, and of any kind. */
  readonly certificates: Value[];
  readonly crls: Value | undefined;
  readonly signers: Value[];
}

/** Section 5.3. It is outside the signature, so it proves nothing. */
export type SignerIdentifier =
  | { readonly keyIdentifier: Uint8Array }
  | { readonly issuer: Value; readonly serialNumber: Uint8Array };

export interface SignerInfo {
  /** The whole of it. */
  readonly value: Value;
  readonly version: number;
  readonly identifier: SignerIdentifier;
  readonly digestAlgorithm: Algorithm;
  readonly signedAttributes: Value | undefined;
  readonly signatureAlgorithm: Algorithm;
  readonly signature: Uint8Array;
  readonly unsignedAttributes: Value | undefined;
}

export function readSignedData(contentInfo: Value): SignedData {
  const signedData = contentInfo.fields(SEQUENCE, (fields) => {
    if (readOid(fields.take()) !== SIGNED_DATA) {
      throw invalidFormat('This CMS message is not a signature.');
    }
    return fields.take(CONTENT).unwrap();
  });
  return signedData.fields(SEQUENCE, (fields) => {
    const version = readCount(fields.take());
    const digestAlgorithms = fields.take().items(SET);
    const { contentType, content } = fields.take().fields(SEQUENCE, (encapsulated) => ({
      contentType: readOid(encapsulated.take()),
      content: encapsulated.optional(CONTENT),
    }));
    return {
      version,
      digestAlgorithms: digestAlgorithms.map((algorithm) => readAlgorithm(algorithm)),
      contentType,
      content,
      certificates: fields.optional(CERTIFICATES)?.items(CERTIFICATES) ?? [],
      crls: fields.optional(CRLS),
      signers: fields.take().items(SET),
    };
  });
}

export function readSignerInfo(value: Value): SignerInfo {
  return value.fields(SEQUENCE, (fields) => ({
    value,
    version: readCount(fields.take()),
    identifier: readSignerIdentifier(fields.take()),
    digestAlgorithm: readAlgorithm(fields.take()),
    signedAttributes: fields.optional(SIGNED_ATTRIBUTES),
    signatureAlgorithm: readAlgorithm(fields.take()),
    signature: readOctets(fields.take()),
    unsignedAttributes: fields.optional(UNSIGNED_ATTRIBUTES),
  }));
}

function readSignerIdentifier(value: Value): SignerIdentifier {
  if (value.tag !== SEQUENCE) {
    return { keyIdentifier: readOctets(value, KEY_IDENTIFIER) };
  }
  return value.fields(SEQUENCE, (fields) => ({
    issuer: fields.take(SEQUENCE),
    serialNumber: readInteger(fields.take()),
  }));
}

/** Section 5.3. For plain data, it is also the least version of the whole. */
export function versionFor(signer: SignerIdentifier | NewSigner['identifier']): number {
  return 'keyIdentifier' in signer ? 3 : 1;
}

/** The version that the certificates and CRLs call for, whoever signs. */
export function versionForAttachments({ certificates, crls }: SignedData): number {
  const versions = [
    ...certificates.map(({ tag }) => VERSION_FOR_CERTIFICATE.get(tag)),
    ...(crls?.items(CRLS) ?? []).map(({ tag }) => VERSION_FOR_CRL.get(tag)),
  ];
  return versions.reduce((highest: number, version = 1) => Math.max(highest, version), 1);
}

export interface NewSigner {
  readonly identifier: { readonly keyIdentifier: Uint8Array } | Certificate;
  readonly digestAlgorithm: string;
  /** As they were signed: under the tag of a SET. */
  readonly signedAttributes: Uint8Array;
  readonly signatureAlgorithm: string;
  readonly signature: Uint8Array;
}

/** What a SignedData is written from. Each member is in DER. */
export interface Parts {
  readonly version: number;
  readonly digestAlgorithms: Uint8Array[];
  readonly contentType: string;
  /** The bytes themselves, if they are attached. */
  readonly content: Uint8Array | undefined;
  readonly certificates: Uint8Array[];
  readonly crls: Uint8Array[];
  readonly signers: Uint8Array[];
}

export function partsOf(signedData: SignedData | undefined): Parts {
  const encoded = (values: Value[] = []) => values.map((value) => value.encoded);
  return {
    version: signedData?.version ?? 1,
    digestAlgorithms: (signedData?.digestAlgorithms ?? []).map(({ oid: id, parameters }) =>
      join(sequence(anyOid(id), parameters?.encoded)),
    ),
    contentType: signedData?.contentType ?? PLAIN_DATA,
    content: signedData?.content && readOctets(signedData.content.unwrap()),
    certificates: encoded(signedData?.certificates),
    crls: encoded(signedData?.crls?.items(CRLS)),
    signers: encoded(signedData?.signers),
  };
}

export function withCertificates(parts: Parts, certificates: Certificate[]): Parts {
  const added = certificates.map(({ der }) => der);
  return { ...parts, certificates: union(parts.certificates, added) };
}

export function withSigner(parts: Parts, signer: NewSigner): Parts {
  const digestAlgorithm = join(writeAlgorithm(signer.digestAlgorithm));
  return {
    ...parts,
    version: Math.max(parts.version, versionFor(signer.identifier)),
    digestAlgorithms: union(parts.digestAlgorithms, [digestAlgorithm]),
    signers: [...parts.signers, join(writeSignerInfo(signer))],
  };
}

export function union(members: Uint8Array[], others: Uint8Array[]): Uint8Array[] {
  const all = [...members];
  for (const other of others) {
    if (!all.some((member) => equalBytes(member, other))) {
      all.push(other);
    }
  }
  return all;
}

/** What stands before and after content of this length, which thus need not be in memory. */
export function encodeAround(parts: Parts, length: number | undefined): [Pieces, Pieces] {
  const optional = (members: Uint8Array[], tag: number) =>
    members.length > 0 ? setOf(members, tag) : [];
  const tail = [
    ...optional(parts.certificates, CERTIFICATES),
    ...optional(parts.crls, CRLS),
    ...setOf(parts.signers),
  ];
  const inner = length ?? 0;
  const outer = inner + totalLength(tail);
  const content = length === undefined ? [] : opening(CONTENT, inner, opening(OCTET_STRING, inner));
  const signedData = opening(
    SEQUENCE,
    outer,
    count(parts.version),
    setOf(parts.digestAlgorithms),
    opening(SEQUENCE, inner, oid(parts.contentType), content),
  );
  return [opening(SEQUENCE, outer, oid(SIGNED_DATA), opening(CONTENT, outer, signedData)), tail];
}

/** The start of a value: its first fields, after which `moreBytes` follow. */
function opening(tag: number, moreBytes: number, ...fields: Pieces[]): Pieces {
  const pieces = ([] as Pieces).concat(...fields);
  return [header(tag, totalLength(pieces) + moreBytes), ...pieces];
}

export function encodeSignedData(parts: Parts): FreshBytes {
  const { content } = parts;
  const [head, tail] = encodeAround(parts, content?.length);
  const der = join([...head, ...(content ? [content] : []), ...tail]);
  if (der.length > MAX_ENCODED_BYTES) {
    throw invalidArgument(
      `The signature would be over ${MAX_ENCODED_BYTES / 2 ** 20} MiB, and could not be read again.`,
    );
  }
  return der;
}

/** Its other fields stay byte for byte. */
export function withUnsignedAttribute(signer: SignerInfo, attribute: Uint8Array): Uint8Array {
  const encoded = (value: Value) => value.items(value.tag).map((item) => item.encoded);
  const others = signer.unsignedAttributes ? encoded(signer.unsignedAttributes) : [];
  const fields = encoded(signer.value).filter(([tag]) => tag !== UNSIGNED_ATTRIBUTES);
  return join(sequence(fields, setOf([...others, attribute], UNSIGNED_ATTRIBUTES)));
}

function writeSignerInfo(signer: NewSigner): Pieces {
  const { identifier } = signer;
  return sequence(
    count(versionFor(identifier)),
    'keyIdentifier' in identifier
      ? tagged(KEY_IDENTIFIER, identifier.keyIdentifier)
      : sequence(identifier.issuer.der, tagged(INTEGER, identifier.serialNumber)),
    writeAlgorithm(signer.digestAlgorithm),
    retagged(signer.signedAttributes, SIGNED_ATTRIBUTES),
    writeAlgorithm(signer.signatureAlgorithm),
    octets(signer.signature),
  );
}

/** Section 5.4: attributes are signed as a SET, not under the tag that they travel with. */
export function asSigned(signedAttributes: Value): Uint8Array {
  return join(retagged(signedAttributes.encoded, SET));
}

function retagged(der: Uint8Array, tag: number): Pieces {
  return [Uint8Array.of(tag), der.subarray(1)];
}
