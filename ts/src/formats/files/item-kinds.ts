/** What a value is, going by its outline. Whether it is sound is for its reader to say. */

import type { Value } from '../der/reader.ts';
import {
  BIT_STRING,
  CONSTRUCTED,
  constructed,
  GENERALIZED_TIME,
  INTEGER,
  OCTET_STRING,
  OID,
  SEQUENCE,
  UTC_TIME,
} from '../der/tags.ts';
import { readOid } from '../der/values.ts';
import { attempt, unlessRefused } from '../refusals.ts';

/**
 * What `identify` can find in a file. A `key set` is a JWK Set, a `request` is a CSR, and a
 * `revocation list` is a CRL.
 */
export type Kind =
  | 'public key'
  | 'secret key'
  | 'encrypted secret key'
  | 'key set'
  | 'certificate'
  | 'request'
  | 'revocation list'
  | 'signature';

export const SIGNED_DATA = '1.2.840.113549.1.7.2';

/** The labels under which we read each kind from PEM. The first is the one that we write. */
export const LABELS = {
  'public key': ['PUBLIC KEY'],
  'secret key': ['PRIVATE KEY'],
  'encrypted secret key': ['ENCRYPTED PRIVATE KEY'],
  'key set': [],
  certificate: ['CERTIFICATE', 'X509 CERTIFICATE'],
  request: ['CERTIFICATE REQUEST', 'NEW CERTIFICATE REQUEST'],
  'revocation list': ['X509 CRL'],
  signature: ['CMS', 'PKCS7'],
} as const satisfies Record<Kind, readonly string[]>;

const KINDS: ReadonlyMap<string, Kind> = new Map(
  Object.entries(LABELS).flatMap(([kind, labels]) =>
    labels.map((label) => [label, kind as Kind] as const),
  ),
);

const USUAL_NAMES: Partial<Record<Kind, string>> = { request: 'CSR', 'revocation list': 'CRL' };

/** For messages, as in "a CRL". */
export function withArticle(kind: Kind): string {
  return `${kind.startsWith('e') ? 'an' : 'a'} ${USUAL_NAMES[kind] ?? kind}`;
}

/** Also knows the labels of other algorithms' keys, such as `RSA PRIVATE KEY`. */
export function kindOfLabel(label: string): Kind | undefined {
  return KINDS.get(label) ?? KINDS.get(label.slice(label.indexOf(' ') + 1));
}

export function kindOfJson(json: object): Kind | undefined {
  const { kty, keys, priv, d, k } = json as Record<string, unknown>;
  if (typeof kty !== 'string') {
    return Array.isArray(keys) ? 'key set' : undefined;
  }
  // The secret of an AKP key, of an RSA or curve key, and of a symmetric one.
  return [priv, d, k].some((secret) => secret !== undefined) ? 'secret key' : 'public key';
}

export function kindOfDer(value: Value): Kind | undefined {
  return unlessRefused(attempt(() => kindOfFields(firstFields(value, 4))));
}

function kindOfFields(fields: Value[]): Kind | undefined {
  const [first] = fields as [Value];
  // BER may have a string in pieces.
  const types = fields.map(({ tag }) => tag | CONSTRUCTED);
  const startsWith = (...tags: number[]) =>
    tags.every((tag, at) => types[at] === (tag | CONSTRUCTED));
  const is = (...tags: number[]) => fields.length === tags.length && startsWith(...tags);
  const isAlgorithm = (value: Value) => firstFields(value, 1)[0]?.tag === OID;

  if (is(OID, constructed(0))) {
    return readOid(first) === SIGNED_DATA ? 'signature' : undefined;
  }
  if (is(SEQUENCE, SEQUENCE, BIT_STRING)) {
    return kindOfSigned(firstFields(first, 6).map(({ tag }) => tag));
  }
  if (is(SEQUENCE, BIT_STRING) && isAlgorithm(first)) {
    return 'public key';
  }
  if (is(SEQUENCE, OCTET_STRING) && isAlgorithm(first)) {
    return 'encrypted secret key';
  }
  // PKCS#8, and the older forms of elliptic-curve and RSA keys.
  const isSecretKey =
    startsWith(INTEGER, SEQUENCE, OCTET_STRING) ||
    startsWith(INTEGER, OCTET_STRING) ||
    startsWith(INTEGER, INTEGER, INTEGER, INTEGER);
  return isSecretKey ? 'secret key' : undefined;
}

/** A CRL has a time among its fields. A CSR has at most four fields, and a certificate six or more. */
export function kindOfSigned(tags: number[]): Kind | undefined {
  if (tags.includes(UTC_TIME) || tags.includes(GENERALIZED_TIME)) {
    return 'revocation list';
  }
  if (tags.length >= 6) {
    return 'certificate';
  }
  return tags[0] === INTEGER && tags.length >= 3 && tags.length <= 4 ? 'request' : undefined;
}

export function firstFields(value: Value, most: number): Value[] {
  const reader = value.open(SEQUENCE);
  const fields: Value[] = [];
  while (fields.length < most && !reader.isAtEnd) {
    fields.push(reader.take());
  }
  return fields;
}
