/** Messages whose plain signature is also something else, such as a certificate. */

import { ascii } from '../arguments/bytes.ts';
import { CONTEXT_LABEL } from '../arguments/context.ts';
import { equalBytes } from './bytes.ts';
import { newSource, readValue, type Value } from './der/reader.ts';
import { constructed, INTEGER, OID, SEQUENCE, SET } from './der/tags.ts';
import { firstFields, kindOfSigned, withArticle } from './files/item-kinds.ts';
import { headerOfSigningInput } from './jws.ts';
import { attempt, unlessRefused } from './refusals.ts';

const OPENINGS = [
  { opening: CONTEXT_LABEL, role: 'a signature with a context' },
  // RFC 8446, section 4.4.3.
  { opening: `${' '.repeat(64)}TLS 1.3, `, role: "a TLS peer's proof of its key" },
];

/**
 * What a signature over it could be passed off as, as in "a certificate". It goes by the outline,
 * since other verifiers take more than our readers do.
 */
export function otherRoleOf(message: Uint8Array): string | undefined {
  const known = OPENINGS.find(({ opening }) =>
    equalBytes(message.subarray(0, opening.length), ascii(opening)),
  );
  if (headerOfSigningInput(message)) {
    return 'a JWS';
  }
  const source = newSource('a message', 'BER', message.length);
  return known?.role ?? unlessRefused(attempt(() => roleOfValue(readValue(message, source))));
}

function roleOfValue(value: Value): string | undefined {
  if (value.tag === SET) {
    const attribute = value.open(SET).take(SEQUENCE).open(SEQUENCE);
    attribute.take(OID);
    attribute.take(SET);
    return 'the signature of a document or a time-stamp';
  }
  const tags = firstFields(value, 6).map(({ tag }) => tag);
  // Each has an algorithm or a key beside a name, after any version and serial number.
  const [first, second] = tags.filter((tag) => tag !== INTEGER && tag !== constructed(0));
  const kind = first === SEQUENCE && second === SEQUENCE && kindOfSigned(tags);
  return kind ? withArticle(kind) : undefined;
}
