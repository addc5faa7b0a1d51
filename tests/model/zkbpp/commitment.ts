/** Step 3: the commitments to a view. */

import { u16 } from '../bytes.ts';
import { hash, xof } from '../hash.ts';
import type { Parameters } from '../parameters.ts';
import { ABSENT, type CommittedView, type View } from './proof.ts';

export function commit(set: Parameters, view: View): CommittedView {
  const { seed, keyShare, transcript, outputShare } = view;
  return {
    outputShare,
    commitment: hash(set, 0, [hash(set, 4, [seed]), keyShare, transcript, outputShare]),
    unruhCommitment: set.unruh ? commitForUnruh(set, view) : ABSENT,
  };
}

/** g, or zero in the sets that have no G. */
export function unruhCommitmentBytes(set: Parameters, party: number): number {
  if (!set.unruh) {
    return 0;
  }
  return set.seedBytes + set.gateBytes + (party === 2 ? set.blockBytes : 0);
}

function commitForUnruh(set: Parameters, { party, seed, keyShare, transcript }: View): Uint8Array {
  const length = unruhCommitmentBytes(set, party);
  const notFromSeed = party === 2 ? [keyShare, transcript] : [transcript];
  return xof(set, [hash(set, 5, [seed]), ...notFromSeed, u16(length)], length);
}
