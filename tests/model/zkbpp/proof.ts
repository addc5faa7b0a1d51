/** What a ZKB++ proof is made of (format.md, section 4). */

export const PARTIES = [0, 1, 2];

/** Stands for a value that this set or this challenge leaves out. */
export const ABSENT: Uint8Array = new Uint8Array();

/** What one party saw in one repetition. */
export interface View {
  readonly party: number;
  readonly seed: Uint8Array;
  /** x */
  readonly keyShare: Uint8Array;
  readonly transcript: Uint8Array;
  /** y */
  readonly outputShare: Uint8Array;
}

/** What the challenge hashes of one view. */
export interface CommittedView {
  /** y */
  readonly outputShare: Uint8Array;
  /** com */
  readonly commitment: Uint8Array;
  /** G, in the UR sets. */
  readonly unruhCommitment: Uint8Array;
}

/** The record of one repetition. Its challenge value e opens parties e and e+1 and hides e+2. */
export interface Opening {
  /** com[e+2] */
  readonly commitment: Uint8Array;
  /** G[e+2], in the UR sets. */
  readonly unruhCommitment: Uint8Array;
  /** transcript[e+1] */
  readonly transcript: Uint8Array;
  /** The seed of party e. */
  readonly firstSeed: Uint8Array;
  /** The seed of party e+1. */
  readonly secondSeed: Uint8Array;
  /** x[2], unless party 2 is the hidden one. */
  readonly keyShare: Uint8Array;
}

export interface Proof {
  /** One value e for each repetition. */
  readonly challenge: number[];
  readonly salt: Uint8Array;
  readonly openings: Opening[];
}
