/** All that a verdict rests on. The view shows every part of it. */

import type { Anchor } from '../trust/anchors.ts';
import type { Party } from '../trust/party.ts';

export interface KeyFile {
  readonly name: string;
  /** None if the file is of no use. */
  readonly anchors: Anchor[];
  readonly problem?: string;
}

/** Certificates that may complete a chain, and revocation lists. Neither is trusted. */
export interface Extra {
  readonly name: string;
  readonly certificates: Uint8Array[];
  readonly lists: Uint8Array[];
  readonly problem?: string;
}

export interface Slots {
  readonly document?: File | undefined;
  readonly signature?: File | undefined;
  /** If there is one, it stands in for the people and roots that the user trusts. */
  readonly key?: KeyFile | undefined;
  readonly extras: Extra[];
  /** Keys that were dropped, and wait for the user to take or refuse them. */
  readonly offers: KeyFile[];
  /** Why something else that was dropped is not used. */
  readonly notices: string[];
}

export interface Inputs extends Slots {
  readonly trusted: Party[];
  /** The latest list of each authority that is run here, by its key's fingerprint. */
  readonly ownLists: ReadonlyMap<string, string>;
  /** Whether the two above are empty only because they could not be read. */
  readonly isStorageDown: boolean;
}

export const EMPTY: Slots = { extras: [], offers: [], notices: [] };

export function trustedFor(role: Party['role'], { trusted }: Pick<Inputs, 'trusted'>): Anchor[] {
  return trusted.filter((party) => party.role === role).flatMap(({ anchors }) => anchors);
}

/** The keys and roots that signers are checked against. */
export function anchorsInUse(inputs: Slots & Pick<Inputs, 'trusted'>): Anchor[] {
  return inputs.key?.anchors ?? trustedFor('signatures', inputs);
}

/** What tells one key or root from another. */
export type AnchorName = Pick<Anchor, 'kind' | 'fingerprint'>;

/** The user's entries for a key or root, whichever of its certificates they hold. */
export function partiesWith(anchor: AnchorName, { trusted }: Inputs): Party[] {
  const isSame = ({ kind, fingerprint }: Anchor) =>
    fingerprint === anchor.fingerprint && (kind === 'root') === (anchor.kind === 'root');
  return trusted.filter(({ role, anchors }) => role === 'signatures' && anchors.some(isSame));
}
