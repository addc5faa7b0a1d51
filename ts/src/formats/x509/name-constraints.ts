/** The names that a CA may certify (RFC 5280, section 4.2.1.10). */

import { ascii } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import { invalidArgument } from '../../errors.ts';
import type { Value } from '../der/reader.ts';
import { constructed, SEQUENCE } from '../der/tags.ts';
import { type Pieces, sequence, tagged } from '../der/writer.ts';
import { isDomain, writeNames } from '../names/alternative.ts';
import { type GeneralName, readGeneralName } from '../names/general.ts';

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

/**
 * Domains in ASCII, such as `example.org`, and up to 256 of each kind. With a dot in front, only
 * the hosts under it are meant.
 */
export interface PermittedNames {
  /** Each permits that host name, and every name under it. */
  readonly dns?: readonly string[] | undefined;
  /** Each permits the e-mail addresses at exactly that host. */
  readonly email?: readonly string[] | undefined;
}

export function writeNameConstraints(permitted: PermittedNames): Pieces {
  const lists = checkOptions(permitted, ['dns', 'email']);
  const expected = 'a domain in ASCII, such as example.org';
  const encode = (text: string) => (isDomain(text.replace(/^\./, '')) ? ascii(text) : undefined);
  const bases = (['dns', 'email'] as const).flatMap((form) =>
    writeNames('Permitted name', { form, encode, expected }, lists[form]),
  );
  // An empty list would permit everything, where its author may have meant nothing.
  if (bases.length === 0 || Object.values(permitted).some((names) => names?.length === 0)) {
    throw invalidArgument('permittedNames needs at least one domain, in each list that it has.');
  }
  return sequence(tagged(PERMITTED_SUBTREES, ...bases.map((base) => sequence(base))));
}
