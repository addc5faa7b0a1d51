/** Files of raw signatures, which have no header. */

import { parameterSets, verify } from '../../index.ts';
import { identify } from '../../keys/index.ts';

/** Well under the shortest, which are picnic3-L1's. */
const MIN_RAW_BYTES = 8000;
/** Two line ends, as Windows writes them. */
const MAX_LINE_END_BYTES = 4;
const MAX_RAW_BYTES =
  Math.max(...Object.values(parameterSets).map(({ lengths }) => lengths.maxSignature)) +
  MAX_LINE_END_BYTES;
const LINE_END_BYTES: readonly unknown[] = [0x0a, 0x0d];

interface RawClaim {
  readonly message: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly context: Uint8Array | undefined;
}

/** A signature's own last byte may be that of a line end, so each length is tried. */
export function isRawSignatureOf(file: Uint8Array, claim: RawClaim): boolean {
  const { message, publicKey, context } = claim;
  for (let end = file.length; end >= file.length - MAX_LINE_END_BYTES; end--) {
    if (verify(file.subarray(0, end), message, publicKey, { context })) {
      return true;
    }
    if (!LINE_END_BYTES.includes(file[end - 1])) {
      break;
    }
  }
  return false;
}

/** There is little to go by but its name, which has a number if it was kept from replacement. */
export function couldBeRawSignature(path: string, file: Uint8Array): boolean {
  const hasRawSize = file.length >= MIN_RAW_BYTES && file.length <= MAX_RAW_BYTES;
  return /\.sig(\.\d+)?$/i.test(path) && hasRawSize && identify(file).length === 0;
}
