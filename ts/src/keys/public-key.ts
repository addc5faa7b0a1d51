import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { toKey } from '../arguments/key.ts';
import type { Item } from '../formats/files/read-items.ts';
import { checkPurpose, publicKeyFromJwk } from '../formats/keys/jwk.ts';
import { decodePublicKeyInfo } from '../formats/keys/public-key-info.ts';

/** The raw key that one item of a file holds, in whichever format. */
export function publicKeyIn(item: Item): FreshBytes {
  if (item.form === 'json') {
    checkPurpose(item.json, 'verify');
    return publicKeyFromJwk(item.json);
  }
  const bytes = item.decode();
  return item.form === 'raw' ? copy(toKey(bytes, 'publicKey').bytes) : decodePublicKeyInfo(bytes);
}
