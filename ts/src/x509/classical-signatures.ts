/** Checks an RSA, ECDSA or Ed25519 signature, with the platform's Web Crypto. */

import { copy, type FreshBytes, join } from '../arguments/bytes.ts';
import {
  type Algorithm,
  lacksParameters,
  parametersOf,
  readAlgorithm,
  writeAlgorithm,
} from '../formats/algorithms.ts';
import type { Value } from '../formats/der/reader.ts';
import { constructed, NULL, OID, SEQUENCE } from '../formats/der/tags.ts';
import { readCount, readOid } from '../formats/der/values.ts';
import { bits, sequence, tagged } from '../formats/der/writer.ts';
import { SHA_1, SHA_2 } from '../formats/hashes.ts';
import { joinScalars } from '../formats/keys/ecdsa-signature.ts';
import { EC_KEY, ED25519, type PublicKeyInfo, RSA_KEY } from '../formats/keys/public-key-info.ts';
import { invalidFormat, unsupportedAlgorithm } from '../formats/refusals.ts';
import type { Signed } from '../formats/signature.ts';
import { platformSubtle } from '../formats/subtle.ts';

/** Serves both to import the key and to verify. */
interface Method {
  readonly name: string;
  readonly hash?: string;
  readonly saltLength?: number;
  readonly namedCurve?: string;
}

/** Names both the signature, and a key that is for nothing else (RFC 4055, section 3). */
const RSA_PSS = '1.2.840.113549.1.1.10';
const MGF1 = '1.2.840.113549.1.1.8';
const DEFAULT_SALT_BYTES = 20;
const RSA_BITS = { least: 2048, most: 16_384 };

/** Web Crypto's names for a key or parameters that it will not work with. */
const REFUSALS = ['DataError', 'NotSupportedError', 'OperationError'];

const METHODS = new Map<string, Method>([
  ['1.2.840.113549.1.1.11', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' }],
  ['1.2.840.113549.1.1.12', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-384' }],
  ['1.2.840.113549.1.1.13', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-512' }],
  ['1.2.840.10045.4.3.2', { name: 'ECDSA', hash: 'SHA-256' }],
  ['1.2.840.10045.4.3.3', { name: 'ECDSA', hash: 'SHA-384' }],
  ['1.2.840.10045.4.3.4', { name: 'ECDSA', hash: 'SHA-512' }],
  [ED25519, { name: 'Ed25519' }],
]);

/** For a signature that names only the kind of its key, and its hash apart. */
const METHODS_OF_KEYS = new Map([
  [RSA_KEY, 'RSASSA-PKCS1-v1_5'],
  [EC_KEY, 'ECDSA'],
]);

const CURVES = new Map([
  ['1.2.840.10045.3.1.7', { namedCurve: 'P-256', scalarBytes: 32 }],
  ['1.3.132.0.34', { namedCurve: 'P-384', scalarBytes: 48 }],
  ['1.3.132.0.35', { namedCurve: 'P-521', scalarBytes: 66 }],
]);

export async function isSignedByClassicalKey(signed: Signed, key: PublicKeyInfo): Promise<boolean> {
  let method = methodOf(signed);
  let signature = copy(signed.signature);
  if (method.name === 'ECDSA' && key.algorithm.oid === EC_KEY) {
    const { namedCurve, scalarBytes } = curveOf(key.algorithm);
    method = { ...method, namedCurve };
    signature = joinScalars(signature, scalarBytes);
  } else if (method.name === 'ECDSA') {
    throw unfitKey(method);
  }
  const subtle = platformSubtle();
  const refuse = (error: Error): never => {
    throw REFUSALS.includes(error.name) ? unfitKey(method) : error;
  };
  const imported = await subtle
    .importKey('spki', forWebCrypto(key, method), method, false, ['verify'])
    .catch(refuse);
  const { modulusLength = RSA_BITS.least } = imported.algorithm as Partial<RsaKeyAlgorithm>;
  if (modulusLength < RSA_BITS.least || modulusLength > RSA_BITS.most) {
    throw unsupportedAlgorithm(
      `The RSA key has ${modulusLength} bits. Use ${RSA_BITS.least} to ${RSA_BITS.most}.`,
    );
  }
  return subtle.verify(method, imported, signature, copy(signed.data)).catch(refuse);
}

function methodOf({ algorithm, hash }: Signed): Method {
  if (algorithm.oid === RSA_PSS) {
    return readPss(parametersOf(algorithm));
  }
  const name = METHODS_OF_KEYS.get(algorithm.oid);
  const method =
    name && hash ? { name, hash: lookUp(SHA_2, hash) } : lookUp(METHODS, algorithm.oid);
  if (!lacksParameters(algorithm)) {
    throw invalidFormat(`The signature gives parameters to ${method.name}, so it is damaged.`);
  }
  return method;
}

/** RFC 4055, section 3.1. The default hash is SHA-1, which is refused. */
function readPss(parameters: Value): Required<Omit<Method, 'namedCurve'>> {
  const [hash, mask, salt, trailer] = parameters.fields(SEQUENCE, (fields) =>
    [0, 1, 2, 3].map((number) => fields.optional(constructed(number))?.unwrap()),
  );
  const hashOid = hash ? readAlgorithm(hash).oid : SHA_1;
  const maskAlgorithm = mask && readAlgorithm(mask);
  const isUsualMask =
    maskAlgorithm?.oid === MGF1 && readAlgorithm(parametersOf(maskAlgorithm)).oid === hashOid;
  const name = lookUp(SHA_2, hashOid);
  const saltLength = salt ? readCount(salt) : DEFAULT_SALT_BYTES;
  if (!isUsualMask || (trailer && readCount(trailer) !== 1) || 8 * saltLength > RSA_BITS.most) {
    throw unsupportedAlgorithm(
      "The signature's RSA-PSS uses two different hashes, or an unusual mask, salt or trailer.",
    );
  }
  return { name: 'RSA-PSS', hash: name, saltLength };
}

/** Web Crypto knows no key that is only for PSS, so we hold it to its limits (section 3.3). */
function forWebCrypto({ der, algorithm, bits: key }: PublicKeyInfo, method: Method): FreshBytes {
  if (algorithm.oid !== RSA_PSS) {
    return copy(der);
  }
  const limits = algorithm.parameters && readPss(algorithm.parameters);
  const isWithin =
    !limits || (limits.hash === method.hash && limits.saltLength <= (method.saltLength ?? 0));
  if (method.name !== 'RSA-PSS' || !isWithin) {
    throw unfitKey(method);
  }
  return join(sequence(writeAlgorithm(RSA_KEY, tagged(NULL)), bits(key)));
}

/** RFC 5480, section 2.1.1 allows only a named curve. */
function curveOf({ parameters }: Algorithm): { namedCurve: string; scalarBytes: number } {
  if (parameters?.tag !== OID) {
    throw unsupportedAlgorithm(
      'The key has explicit curve parameters, or none. Make it with a named curve: ' +
        'P-256, P-384 or P-521.',
    );
  }
  return lookUp(CURVES, readOid(parameters));
}

function unfitKey({ name }: Method): Error {
  return unsupportedAlgorithm(`The key is not one that works with ${name} here.`);
}

function lookUp<Entry>(table: ReadonlyMap<string, Entry>, oid: string): Entry {
  const entry = table.get(oid);
  if (!entry) {
    throw unsupportedAlgorithm(
      `The signature uses ${oid}. Use Picnic, Ed25519, or SHA-2 with RSA, P-256, P-384 or P-521.`,
    );
  }
  return entry;
}
