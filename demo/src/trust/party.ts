import type { Anchor } from './anchors.ts';

/** A person, a root or a time-stamp authority that the user trusts. */
export interface Party {
  /** The user chose it. */
  readonly name: string;
  /** One who is trusted for time-stamps vouches for no signer, and the reverse. */
  readonly role: 'signatures' | 'time-stamps';
  readonly anchors: Anchor[];
  /** Revocation lists, as PEM. */
  readonly lists: string[];
}
