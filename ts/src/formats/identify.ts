import { PicnicError } from '../errors.ts';
import { attempt } from './failures.ts';
import { itemsIn, kindOfContents } from './items.ts';
import type { KeyInput } from './jwk.ts';
import type { Kind } from './kinds.ts';
import { Budget } from './limits.ts';

/**
 * What a file holds: one kind for each item, in order, and none for anything else. It looks at the
 * outline and verifies nothing, and it never throws for what the file contains.
 */
export function identify(input: KeyInput | { keys: readonly unknown[] }): Kind[] {
  const budget = new Budget();
  const items = attempt(() => itemsIn(input, 'The input', budget));
  if (!(items instanceof PicnicError)) {
    return items.flatMap((item) => kindOfContents(item, budget) ?? []);
  }
  if (items.code === 'ERR_INVALID_ARGUMENT') {
    throw items;
  }
  return [];
}
