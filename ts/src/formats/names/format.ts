/** Prints a name as in RFC 4514, from its last part to its first. The result parses back to it. */

import { toHex } from '../../arguments/bytes.ts';
import { invalidFormat } from '../refusals.ts';
import { SHORT_NAMES } from './attribute-types.ts';
import { type Attribute, hasEmptyPart, type Name } from './name.ts';

const SPECIAL = /[\\",+;<>]|^[ #]| $/g;
/**
 * Control, format and line-breaking characters could forge lines or reorder text on a screen, and
 * nobody would see a wide space at either end.
 */
// A function, so that Unicode's tables are loaded only if a name is shown.
const unprintable = () => /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+|^(?! )\p{Zs}|(?! )\p{Zs}$/gu;

export function formatName(name: Name): string {
  if (hasEmptyPart(name)) {
    throw invalidFormat('A name has an empty part, so the input is damaged.');
  }
  return name.parts
    .map((part) => part.map(formatAttribute).join('+'))
    .reverse()
    .join(',');
}

function formatAttribute({ type, value, text }: Attribute): string {
  const label = SHORT_NAMES.get(type) ?? type;
  // `CN=` is refused as input, since it is more often an unset variable than a name.
  if (!text) {
    return `${label}=#${toHex(value.encoded)}`;
  }
  return `${label}=${text.replace(SPECIAL, '\\$&').replace(unprintable(), asHex)}`;
}

function asHex(characters: string): string {
  return encodeURIComponent(characters).replaceAll('%', '\\');
}
