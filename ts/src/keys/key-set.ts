/** Several public keys in one file: a JWK Set (RFC 7517, section 5), or PEM blocks. */

import { type Bytes, type FreshBytes, toHex } from '../arguments/bytes.ts';
import { toKey } from '../arguments/key.ts';
import { invalidArgument, invalidKey, PicnicError } from '../errors.ts';
import { LABELS, withArticle } from '../formats/files/item-kinds.ts';
import { type Item, itemsIn, jsonItem, kindOfContents } from '../formats/files/read-items.ts';
import { type Jwk, type JwkInput, type KeyInput, publicKeyToJwk } from '../formats/keys/jwk.ts';
import { Budget, beyondLimit, MAX_SET_KEYS } from '../formats/limits.ts';
import { attempt, invalidFormat, isRefusal, unsupportedAlgorithm } from '../formats/refusals.ts';
import { fingerprint } from '../operations/picnic.ts';
import { publicKeyIn } from './public-key.ts';

/** A JWK Set, for `JSON.stringify`. */
export interface KeySet {
  /** The `kid` of each is its fingerprint. */
  keys: (Jwk & { kid: string })[];
}

/**
 * Writes public keys as a JWK Set, in their order. A key that is given twice is written once.
 *
 * @param publicKeys 1 to 1,024 raw keys, of any parameter sets.
 * @throws `ERR_INVALID_KEY` if a key is malformed, or is a secret key.
 * @throws `ERR_INVALID_ARGUMENT` if that is no array of bytes, is empty or is too long.
 * @example
 * ```js
 * import { fingerprint, keygen } from 'picnic-pq';
 * import { exportKeySet } from 'picnic-pq/keys';
 *
 * const { publicKey } = keygen();
 * exportKeySet([publicKey]).keys[0].kid; // => fingerprint(publicKey)
 * ```
 */
export function exportKeySet(publicKeys: readonly Bytes[]): KeySet {
  if (!Array.isArray(publicKeys) || publicKeys.length === 0 || publicKeys.length > MAX_SET_KEYS) {
    throw invalidArgument(`publicKeys must be an array of 1 to ${MAX_SET_KEYS} public keys.`);
  }
  const keys = Array.from(publicKeys, (publicKey) => {
    const key = toKey(publicKey, 'publicKey');
    return { ...publicKeyToJwk(key), kid: fingerprint(key.bytes) };
  });
  return { keys: distinct(keys, ({ kid }) => kid) };
}

/**
 * Reads the Picnic keys of a set, and passes over those of other algorithms. It ignores `kid`, which
 * anyone can choose.
 *
 * @param input A JWK Set as an object, as text or as the bytes of a file; several PEM keys; or one
 *   key, in any form that `importPublicKey` takes.
 * @returns The raw keys, each once, in their order. There is at least one.
 * @throws `ERR_INVALID_FORMAT` if the input or one of its keys is damaged, or if it is another kind
 *   of file, is empty or has over 1,024 keys.
 * @throws `ERR_INVALID_KEY` if it holds a secret key of any algorithm, or a Picnic key that is
 *   malformed, labelled with the wrong parameter set, or a JWK that is not for verifying.
 * @throws `ERR_UNSUPPORTED_ALGORITHM` if none of its keys is Picnic's, or one names an unknown
 *   parameter set.
 * @throws `ERR_INVALID_ARGUMENT` if the input is not text, bytes or an object.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { exportKeySet, importKeySet } from 'picnic-pq/keys';
 *
 * const publicKeys = [keygen().publicKey, keygen('picnic3-L1').publicKey];
 * importKeySet(JSON.stringify(exportKeySet(publicKeys))); // => publicKeys
 * ```
 */
export function importKeySet(input: KeyInput | { keys: readonly unknown[] }): FreshBytes[] {
  const budget = new Budget();
  const items = itemsIn(input, 'The key set', budget).flatMap(membersOf);
  if (items.length === 0) {
    throw invalidFormat('The key set is empty.');
  }
  for (const item of items) {
    checkKind(item, budget);
  }
  const keys = items.flatMap((item, index) => {
    const key = attempt(() => publicKeyIn(item));
    if (!isRefusal(key)) {
      return [key];
    }
    if (isOfOtherAlgorithm(item, key)) {
      return [];
    }
    throw new PicnicError(key.code, `Key ${index + 1} of the set: ${key.message}`);
  });
  if (keys.length === 0) {
    throw unsupportedAlgorithm('The key set holds no Picnic key.');
  }
  return distinct(keys, toHex);
}

function membersOf(item: Item): Item[] {
  if (item.form !== 'json' || item.kind !== 'key set') {
    return [item];
  }
  const { keys } = item.json as { keys: unknown[] };
  if (keys.length > MAX_SET_KEYS) {
    throw beyondLimit(`${MAX_SET_KEYS} keys in a set`);
  }
  return Array.from(keys, (key) => jsonItem(Object(key)));
}

/** What is of no known kind goes to the reader, which can say what is wrong with it. */
function checkKind(item: Item, budget: Budget): void {
  const kind = kindOfContents(item, budget);
  if (kind === 'secret key' || kind === 'encrypted secret key') {
    throw invalidKey('This holds a secret key, where public keys belong. Keep it private.');
  }
  if (kind !== undefined && kind !== 'public key') {
    throw invalidFormat(`This holds ${withArticle(kind)}, where public keys belong.`);
  }
}

/** A key that claims to be Picnic's, or does not say whose it is, counts as damaged instead. */
function isOfOtherAlgorithm(item: Item, { code }: PicnicError): boolean {
  if (item.form !== 'json') {
    // Such as RSA PUBLIC KEY.
    const hasOwnLabel = item.label?.endsWith(` ${LABELS['public key'][0]}`) === true;
    return hasOwnLabel || code === 'ERR_UNSUPPORTED_ALGORITHM';
  }
  const { kty, alg }: JwkInput = item.json;
  const mayBePicnic = typeof alg === 'string' ? /^picnic/i.test(alg) : kty === 'AKP';
  return code === 'ERR_UNSUPPORTED_ALGORITHM' && !mayBePicnic;
}

function distinct<Key>(keys: Key[], nameOf: (key: Key) => string): Key[] {
  return [...new Map(keys.map((key) => [nameOf(key), key])).values()];
}
