/** Picks the key that a token's `kid` names. */

import { type Bytes, copy } from '../arguments/bytes.ts';
import { checkList } from '../arguments/checks.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidArgument } from '../errors.ts';
import { MAX_SET_KEYS } from '../formats/limits.ts';
import { wrongSigner } from '../formats/refusals.ts';
import { fingerprint } from '../operations/picnic.ts';

/** Where each fingerprint stood when a list was last searched. The list may have changed since. */
const lastPlaces = new WeakMap<object, Map<unknown, number>>();

/** Checks the keys. The function that it gives finds a copy of one. */
export function keyFinder(
  publicKey: Bytes | undefined,
  publicKeys: readonly Bytes[] | undefined,
): (kid: unknown) => Key {
  if ((publicKey === undefined) === (publicKeys === undefined)) {
    throw invalidArgument('Pass exactly one of publicKey and publicKeys.');
  }
  const list =
    publicKeys === undefined ? [publicKey] : checkList(publicKeys, 'publicKeys', 'raw keys');
  if (list.length === 0 || list.length > MAX_SET_KEYS) {
    throw invalidArgument(`publicKeys must hold 1 to ${MAX_SET_KEYS} keys.`);
  }
  const keys = list.map((each) => toKey(each, 'publicKey'));
  const remembered = publicKeys && lastPlaces.get(publicKeys);

  function search(kid: unknown): Key | undefined {
    const likely = keys[remembered?.get(kid) ?? 0];
    if (likely && fingerprint(likely.bytes) === kid) {
      return likely;
    }
    const places = new Map<unknown, number>(keys.map(({ bytes }, at) => [fingerprint(bytes), at]));
    if (publicKeys) {
      lastPlaces.set(publicKeys, places);
    }
    return keys[places.get(kid) ?? -1];
  }

  return (kid) => {
    const key = kid === undefined && keys.length === 1 ? keys[0] : search(kid);
    if (!key) {
      throw wrongSigner(
        `The token's kid names ${publicKeys ? 'none of these keys' : 'another key'}.`,
      );
    }
    return { scheme: key.scheme, bytes: copy(key.bytes) };
  };
}
