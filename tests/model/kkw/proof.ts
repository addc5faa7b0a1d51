/** What a picnic3 proof is made of (format.md, section 5). */

import { Tree } from './tree.ts';

export const PARTIES = [...Array(16).keys()];
export const AUX_PARTY = 15;
export const PARTY_TREE = new Tree(PARTIES.length);

/** The record of an opened repetition, whose hidden party is P. */
export interface Opening {
  /** The four seeds that reveal every party but P, joined. */
  readonly partySeeds: Uint8Array;
  /** Empty if P is 15. */
  readonly aux: Uint8Array;
  readonly maskedKey: Uint8Array;
  /** msgs[P] */
  readonly broadcasts: Uint8Array;
  /** com[P] */
  readonly commitment: Uint8Array;
}

export interface Proof {
  /** h */
  readonly challenge: Uint8Array;
  readonly salt: Uint8Array;
  readonly seeds: Uint8Array[];
  readonly merkleDigests: Uint8Array[];
  /** By ascending repetition. */
  readonly openings: Opening[];
}
