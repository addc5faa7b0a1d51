/** What the command needs to know of a file, beyond what `identify` says. */

import { decodeText } from '../../formats/bytes.ts';
import { parameterSets } from '../../index.ts';
import { identify } from '../../keys/index.ts';

export { identify as kindsIn };

/** Anyone's key, as PEM or JWK, even if it is damaged. */
const KEY_TEXT = /BEGIN [A-Z0-9 ]{0,40}KEY|"kty"\s*:/;
/** Well under the shortest, which are picnic3-L1's. */
const MIN_RAW_SIGNATURE_BYTES = 8000;

export function holdsKey(file: Uint8Array): boolean {
  return KEY_TEXT.test(decodeText(file)) || identify(file).some((kind) => kind.includes('key'));
}

/** A raw signature has no header, so there is little to go by. */
export function couldBeRawSignature(path: string, file: Uint8Array): boolean {
  const sets = Object.values(parameterSets);
  return (
    path.endsWith('.sig') &&
    file.length >= MIN_RAW_SIGNATURE_BYTES &&
    sets.some(({ lengths }) => file.length <= lengths.maxSignature) &&
    identify(file).length === 0
  );
}
