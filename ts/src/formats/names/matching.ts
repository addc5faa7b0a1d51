/** When two names are the same: loosely to link certificates, and closely to name a signer. */

import { toHex } from '../../arguments/bytes.ts';
import type { Attribute, Name } from './name.ts';

const SURPLUS_SPACES = /^ +| (?= |$)/g;
const PLAIN_ASCII = /^[ -~]*$/;
/** RFC 4518, section 2.2. */
// These are functions, so that Unicode's tables are loaded only if a name is compared.
const mappedToSpace = () => /[\t-\r\x85]|\p{Z}/gu;
const mappedToNothing = () => /[\p{Cc}\p{Cf}\u1806\ufffc]|\u034f|\p{Variation_Selector}/gu;

/** A search for a path asks for the same name many times. */
const canonicalNames = new WeakMap<Name, string>();

/**
 * Equal for an issuer and a subject that match under RFC 5280, section 7.1. The signature decides
 * whether they are linked, so nothing is risked by matching `Straße` with `STRASSE`.
 */
export function canonicalName(name: Name): string {
  const canonical = canonicalNames.get(name) ?? partsOf(name, prepareForLinking).join();
  canonicalNames.set(name, canonical);
  return canonical;
}

/** Whether a name lies in the subtree under `base` (RFC 5280, section 4.2.1.10). */
export function isNameUnder(name: Name, base: Name): boolean {
  const start = canonicalName(base);
  return start === '' || `${canonicalName(name)},`.startsWith(`${start},`);
}

export function isSameName(a: Name, b: Name): boolean {
  return canonicalName(a) === canonicalName(b);
}

function prepareForLinking(text: string): string {
  if (PLAIN_ASCII.test(text)) {
    return text.toUpperCase();
  }
  const mapped = text.replace(mappedToSpace(), ' ').replace(mappedToNothing(), '');
  // Both cases in turn fold what either leaves apart, such as ẞ, ß and SS.
  return mapped.normalize('NFKC').toLowerCase().toUpperCase().normalize('NFKC');
}

/**
 * Only letter case, spacing and the way that accents are encoded may differ: `Maße` and `Masse` are
 * two signers. Tools disagree on which end comes first, so either does where that is unambiguous.
 */
export function isExpectedName(name: Name, expected: Name): boolean {
  const prepare = (text: string): string => text.normalize('NFC').toLowerCase();
  const actual = partsOf(name, prepare).join();
  const parts = partsOf(expected, prepare);
  const types = expected.parts.flat().map(({ type }) => type);
  const mayBeReversed = new Set(types).size === types.length;
  return actual === parts.join() || (mayBeReversed && actual === parts.reverse().join());
}

/** A length stands before each value, so that no text can pass for a separator. */
function partsOf({ parts }: Name, prepare: (text: string) => string): string[] {
  const toText = ({ type, value, text }: Attribute): string => {
    if (text === undefined) {
      return `${type}#${toHex(value.encoded)}`;
    }
    const prepared = prepare(text).replace(SURPLUS_SPACES, '');
    return `${type}=${prepared.length}:${prepared}`;
  };
  return parts.map((part) => part.map(toText).sort().join('+'));
}
