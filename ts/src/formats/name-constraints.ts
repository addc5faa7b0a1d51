/** The names that a CA may certify (RFC 5280, section 4.2.1.10). */

import type { Value } from './der/reader.ts';
import { constructed, SEQUENCE } from './der/tags.ts';
import { type GeneralName, readGeneralName } from './names/general.ts';

const PERMITTED_SUBTREES = constructed(0);
const EXCLUDED_SUBTREES = constructed(1);

/** Each name is the base of a subtree. An address is followed by its mask. */
export interface NameConstraints {
  readonly permitted: GeneralName[];
  readonly excluded: GeneralName[];
}

export function readNameConstraints(value: Value): NameConstraints {
  return value.fields(SEQUENCE, (fields) => {
    if (fields.isAtEnd) {
      throw value.damaged('its name constraints are empty');
    }
    const subtreesUnder = (tag: number) => fields.optional(tag)?.someItems(tag).map(readSubtree);
    return {
      permitted: subtreesUnder(PERMITTED_SUBTREES) ?? [],
      excluded: subtreesUnder(EXCLUDED_SUBTREES) ?? [],
    };
  });
}

/** The profile allows neither a minimum nor a maximum, so the base is the only field. */
function readSubtree(value: Value): GeneralName {
  const base = value.fields(SEQUENCE, (fields) => readGeneralName(fields.take()));
  if (base.form === 'ip' && base.bytes.length !== 8 && base.bytes.length !== 32) {
    throw value.damaged('a range of addresses is malformed');
  }
  return base;
}
