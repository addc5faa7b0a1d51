/** Shares out the files of one drop among the slots. */

import type { Child } from '../page/dom.ts';
import { nameOf } from '../page/text.ts';
import { isSameAnchor } from './anchor.ts';
import { ROLES, type Role, roleOf } from './roles.ts';

export type Contents = Partial<Record<Role, File | undefined>>;

export interface Change {
  /** The slots that it fills or empties. */
  files: Contents;
  /** Why something was not used. */
  refusals?: Child[][];
}

export async function sort(dropped: File[], trustedKey: File | undefined): Promise<Change> {
  const roles = await Promise.all(dropped.map((file) => roleOf(file).catch(() => 'document')));
  const files: Contents = {};
  const refusals: Child[][] = [];
  for (const role of ROLES) {
    const [first, second] = dropped.filter((_, at) => roles[at] === role);
    const held = role === 'key' ? trustedKey : undefined;
    if (second) {
      // A guess could pass for a verdict on both, so the slot is emptied. Only a trusted key stays.
      files[role] = held;
      refusals.push(competing(first, second, role));
    } else if (first && held && !(await isSameAnchor(first, held))) {
      // Whoever sends a document could send a key that vouches for it.
      refusals.push(anotherKey(first));
    } else if (first) {
      files[role] = first;
    }
  }
  return { files, refusals };
}

function competing(first: File, second: File, role: Role): Child[] {
  const advice = ` both look like a ${role}. Use Choose to put each file in its place.`;
  return [nameOf(first.name), ' and ', nameOf(second.name), advice];
}

function anotherKey(file: File): Child[] {
  const advice = ' was not used: another key is in place. To change the key, use Remove or Choose.';
  return ['The new ', nameOf(file.name), advice];
}
