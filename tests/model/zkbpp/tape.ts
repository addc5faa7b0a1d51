/** Step 1: a party's random tape. */

import { clearPadding, u16 } from '../bytes.ts';
import { hash, xof } from '../hash.ts';
import type { Parameters } from '../parameters.ts';
import { ABSENT } from './proof.ts';

export interface Tape {
  /** x. Party 2 draws none: its share is what makes the three XOR to the key. */
  readonly keyShare: Uint8Array;
  /** q */
  readonly gateBits: Uint8Array;
}

export function deriveTape(
  set: Parameters,
  seed: Uint8Array,
  salt: Uint8Array,
  repetition: number,
  party: number,
): Tape {
  const shareBytes = party === 2 ? 0 : set.blockBytes;
  const length = shareBytes + set.gateBytes;
  const input = [hash(set, 2, [seed]), salt, u16(repetition), u16(party), u16(length)];
  const tape = xof(set, input, length);
  return {
    keyShare: party === 2 ? ABSENT : clearPadding(tape.subarray(0, shareBytes), set.blockBits),
    gateBits: tape.subarray(shareBytes),
  };
}
