/** A signer's attributes (RFC 5652, section 11). The signature is over the DER of the signed ones. */

import { type FreshBytes, join, toHex } from '../arguments/bytes.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import {
  type Algorithm,
  isSameAlgorithm,
  lacksParameters,
  PLAIN_SIGNATURE,
  readAlgorithm,
  writeAlgorithm,
} from '../formats/algorithms.ts';
import { decodeUtf8, encodeUtf8, fromHex } from '../formats/bytes.ts';
import {
  type CertificateHash,
  readCertificateHash,
  writeCertificateHash,
} from '../formats/cms/certificate-hash.ts';
import { type NewSigner, PLAIN_DATA } from '../formats/cms/signed-data.ts';
import type { Value } from '../formats/der/reader.ts';
import { constructed, OCTET_STRING, SEQUENCE, SET, UTF8_STRING } from '../formats/der/tags.ts';
import { numberBytes, readOctets, readOid, readTime } from '../formats/der/values.ts';
import { octets, oid, type Pieces, sequence, setOf, tagged, time } from '../formats/der/writer.ts';
import { DIGEST_OIDS, type DigestName, SHA_2 } from '../formats/hashes.ts';
import type { Certificate } from '../formats/x509/certificate.ts';

/** Each of these counts only if it is signed, and stands at most once, with one value. */
const TYPES = {
  contentType: '1.2.840.113549.1.9.3',
  messageDigest: '1.2.840.113549.1.9.4',
  signingTime: '1.2.840.113549.1.9.5',
  CMSAlgorithmProtection: '1.2.840.113549.1.9.52',
  signingCertificate: '1.2.840.113549.1.9.16.2.12',
  signingCertificateV2: '1.2.840.113549.1.9.16.2.47',
  hybrid: '2.25.234945168302683918598726144322142476785',
};
/** RFC 2634, section 2.9. It may also stand unsigned, and is then nobody's word. */
const CONTENT_HINTS = '1.2.840.113549.1.9.16.2.4';
const MAX_DESCRIPTION_BYTES = 4096;
const NAMES = new Map(Object.entries(TYPES).map(([name, type]) => [type, name as TypeName]));
const SIGNED_NAMES = new Map<string, TypeName>([...NAMES, [CONTENT_HINTS, 'contentHints']]);
const PROTECTED_SIGNATURE = constructed(1);

type TypeName = keyof typeof TYPES | 'contentHints';

interface Algorithms {
  readonly digestAlgorithm: Algorithm;
  readonly signatureAlgorithm: Algorithm;
}

/** The digests that we sign with, by the names that a caller gives. */
export const SIGNING_DIGESTS = { shake256: 'SHAKE256', sha512: 'SHA-512', kt256: 'KT256' } as const;

/** Whatever the document's digest, the signature is a plain one over the attributes. */
export function signingAlgorithms(hash: DigestName): Algorithms {
  return {
    digestAlgorithm: { oid: DIGEST_OIDS[hash] },
    signatureAlgorithm: { oid: PLAIN_SIGNATURE },
  };
}

export interface Claims {
  readonly digest: Uint8Array;
  readonly signingTime: Date | undefined;
  /** The signer's certificate must fit all of these. */
  readonly certificateHashes: CertificateHash[];
  readonly description: string | undefined;
  readonly pairing: Pairing | undefined;
}

/** Both halves of a hybrid sign this, so that neither pairs with a half of another. */
export interface Pairing {
  /** The fingerprints of the two keys, in hex. */
  readonly signer: string;
  readonly cosigner: string;
  /** Random, in hex. */
  readonly nonce: string;
}

/** What a new signer says beside the digest. */
export interface Statement extends Partial<Pick<Claims, 'description' | 'pairing'>> {
  readonly certificate?: Certificate | undefined;
  /** The default is plain data. */
  readonly contentType?: string;
}

export function checkDescription(description: unknown): string {
  const bytes = encodeUtf8(typeof description === 'string' ? description : '');
  // Half of a surrogate pair would come back as another character.
  const isText = bytes.length > 0 && decodeUtf8(bytes) === description;
  if (!isText || bytes.length > MAX_DESCRIPTION_BYTES) {
    throw invalidArgument(
      `description must be text of 1 to ${MAX_DESCRIPTION_BYTES} bytes in UTF-8.`,
    );
  }
  return description as string;
}

export function againstPolicy(fault: string): PicnicError {
  return new PicnicError('ERR_SIGNATURE_POLICY', `The signature is refused: ${fault}.`);
}

export function attribute(type: string, value: Pieces): FreshBytes {
  return join(sequence(oid(type), tagged(SET, value)));
}

export function encodeAttributes(
  digest: Uint8Array,
  { digestAlgorithm, signatureAlgorithm }: Pick<NewSigner, keyof Algorithms>,
  { certificate, description, pairing, contentType = PLAIN_DATA }: Statement,
): FreshBytes {
  const algorithms = sequence(
    writeAlgorithm(digestAlgorithm),
    tagged(PROTECTED_SIGNATURE, oid(signatureAlgorithm)),
  );
  const attributes = [
    attribute(TYPES.contentType, oid(contentType)),
    attribute(TYPES.signingTime, time(new Date())),
    attribute(TYPES.CMSAlgorithmProtection, algorithms),
    attribute(TYPES.messageDigest, octets(digest)),
  ];
  if (certificate) {
    // Otherwise anyone could swap it for another certificate of the same key.
    attributes.push(attribute(TYPES.signingCertificateV2, writeCertificateHash(certificate)));
  }
  if (description) {
    const hints = sequence(tagged(UTF8_STRING, encodeUtf8(description)), oid(contentType));
    attributes.push(attribute(CONTENT_HINTS, hints));
  }
  if (pairing) {
    const fields = [pairing.signer, pairing.cosigner, pairing.nonce].map(fromHex).map(octets);
    attributes.push(attribute(TYPES.hybrid, sequence(...fields)));
  }
  return join(setOf(attributes));
}

/** Takes the very bytes that are signed, so that nothing is believed which they do not say. */
export function readClaims(
  attributes: Value,
  algorithms: Algorithms,
  contentType = PLAIN_DATA,
): Claims {
  const known = knownAttributes(attributes, SIGNED_NAMES);
  if (!known.contentType || readOid(known.contentType) !== contentType) {
    const expected = contentType === PLAIN_DATA ? 'plain data' : contentType;
    throw againstPolicy(`it has no contentType attribute that says ${expected}`);
  }
  if (!known.messageDigest) {
    throw againstPolicy('it has no messageDigest attribute');
  }
  if (known.CMSAlgorithmProtection && !protects(known.CMSAlgorithmProtection, algorithms)) {
    throw againstPolicy('its algorithms are not those in its CMSAlgorithmProtection attribute');
  }
  return {
    digest: readOctets(known.messageDigest),
    signingTime: known.signingTime && readTime(known.signingTime),
    certificateHashes: [
      ...(known.signingCertificate ? [readCertificateHash(known.signingCertificate, 1)] : []),
      ...(known.signingCertificateV2 ? [readCertificateHash(known.signingCertificateV2, 2)] : []),
    ],
    description: known.contentHints && readDescription(known.contentHints),
    pairing: known.hybrid?.fields(SEQUENCE, (fields) => {
      const next = () => toHex(numberBytes(fields.take(OCTET_STRING)));
      return { signer: next(), cosigner: next(), nonce: next() };
    }),
  };
}

function readDescription(hints: Value): string | undefined {
  const bytes = hints.open(SEQUENCE).optional(UTF8_STRING)?.contents;
  if (!bytes) {
    return undefined;
  }
  const text = bytes.length > MAX_DESCRIPTION_BYTES ? undefined : decodeUtf8(bytes);
  if (text === undefined) {
    throw againstPolicy(`its description is not UTF-8, or is over ${MAX_DESCRIPTION_BYTES} bytes`);
  }
  return text;
}

/** Another reader might believe such an attribute, and see another document or time than we do. */
export function checkUnsignedAttributes(attributes: Value): void {
  const [name] = Object.keys(knownAttributes(attributes, NAMES));
  if (name) {
    throw againstPolicy(`it has a ${name} attribute that is not signed`);
  }
}

export function listAttributes(attributes: Value): { type: string; values: Value }[] {
  return attributes.items(attributes.tag).map((each) =>
    each.fields(SEQUENCE, (fields) => ({
      type: readOid(fields.take()),
      values: fields.take(SET),
    })),
  );
}

function knownAttributes(
  attributes: Value,
  names: Map<string, TypeName>,
): Partial<Record<TypeName, Value>> {
  const known: Partial<Record<TypeName, Value>> = {};
  for (const { type, values } of listAttributes(attributes)) {
    const name = names.get(type);
    if (name) {
      const [value, surplus] = values.items(SET);
      if (known[name] || !value || surplus) {
        throw againstPolicy(`it has not exactly one ${name}`);
      }
      known[name] = value;
    }
  }
  return known;
}

/** RFC 6211: a signed copy of the two algorithms, which are otherwise outside the signature. */
function protects(protection: Value, used: Algorithms): boolean {
  const [digest, signature] = protection.fields(SEQUENCE, (fields) => [
    readAlgorithm(fields.take()),
    readAlgorithm(fields.take(), PROTECTED_SIGNATURE),
  ]) as [Algorithm, Algorithm];
  // RFC 5754, section 2: SHA-2's parameters are NULL or absent, which mean the same.
  const isSameSha2 = (each: Algorithm) =>
    each.oid === digest.oid && SHA_2.has(each.oid) && lacksParameters(each);
  const isSameDigest =
    isSameAlgorithm(digest, used.digestAlgorithm) ||
    [digest, used.digestAlgorithm].every(isSameSha2);
  return isSameDigest && isSameAlgorithm(signature, used.signatureAlgorithm);
}
