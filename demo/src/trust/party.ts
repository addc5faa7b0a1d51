import type { Anchor } from './anchors.ts';

/** A person, a CA or a TSA that the user trusts. */
export interface Party {
  /** The user chose it. */
  readonly name: string;
  /** One who is trusted for time-stamps vouches for no signer, and the reverse. */
  readonly role: 'signatures' | 'time-stamps';
  readonly anchors: Anchor[];
  /**
   * CRLs, as PEM. All are kept, since a revocation counts in any of them. Users' storage has this
   * name.
   */
  readonly lists: string[];
  /** One of the user's own keys or authorities. These are not stored in the list. */
  readonly isOwn?: true;
  /** Whether it is an own authority that may have revoked more than its CRL here shows. */
  readonly isCrlInDoubt?: boolean;
}
