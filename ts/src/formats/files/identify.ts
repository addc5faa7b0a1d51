import type { KeyInput } from '../keys/jwk.ts';
import { Budget } from '../limits.ts';
import { attempt, isRefusal } from '../refusals.ts';
import type { Kind } from './item-kinds.ts';
import { itemsIn, kindOfContents } from './read-items.ts';

/**
 * Tells what a file holds, such as a key or a certificate. It goes by the structure, and verifies
 * nothing.
 *
 * @param input Text, the bytes of a file, or a JWK or a set of them as an object.
 * @returns The kind of each item that it recognises, in order.
 * @throws `ERR_INVALID_ARGUMENT` if the input is of another type. It never throws for what a file
 *   contains.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { exportPublicKey, identify } from 'picnic-pq/keys';
 *
 * identify(exportPublicKey(keygen().publicKey, 'pem')); // => ['public key']
 * identify('Dear Alice,'); // => []
 * ```
 */
export function identify(input: KeyInput | { keys: readonly unknown[] }): Kind[] {
  const budget = new Budget();
  const items = attempt(() => itemsIn(input, 'The input', budget));
  if (!isRefusal(items)) {
    return items.flatMap((item) => kindOfContents(item, budget) ?? []);
  }
  if (items.code === 'ERR_INVALID_ARGUMENT') {
    throw items;
  }
  return [];
}
