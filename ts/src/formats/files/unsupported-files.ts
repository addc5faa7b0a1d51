/** Files that hold keys or certificates in a form that we do not read. The error gives the cure. */

import { toHex } from '../../arguments/bytes.ts';
import { fromBase64 } from '../base64.ts';
import { invalidFormat } from '../refusals.ts';

/** Enough to tell a format by, and a whole number of base64's groups. */
const OPENING_LENGTH = 32;

/** Each pattern matches the opening of a file, in hex. */
const OPENINGS = [
  {
    // Version 3, and then a PKCS #7 type (RFC 7292, section 4).
    pattern: /^30(..){1,4}02010330(..){1,4}06092a864886f70d0107/,
    fault:
      'is a PKCS #12 file (.p12 or .pfx). Convert it to PEM first: openssl pkcs12 -in FILE -out FILE.pem',
  },
  {
    pattern: /^(feedfeed|cececece)/,
    fault: 'is a Java key store. Export from it with keytool first',
  },
  {
    // Eight ASCII characters, each with a zero byte after it or before it.
    pattern: /^(00)?(([2-7].|0[9ad])00){8}/,
    fault: 'looks like UTF-16 without a byte order mark. Save it as UTF-8',
  },
];

const TEXTS_IN_BASE64 = [
  // A BEGIN line, at each of the three offsets that it can have.
  { format: 'PEM', pattern: /LS0tLS1CRUdJTi|0tLS0tQkVHSU4g|tLS0tLUJFR0lOI/ },
  { format: 'JSON', pattern: /^\s*(eyJ|ewo|ew0K)[^.]*$/ },
];

export function refuseByOpening(file: Uint8Array, name: string): void {
  const opening = toHex(file.subarray(0, OPENING_LENGTH));
  const known = OPENINGS.find(({ pattern }) => pattern.test(opening));
  if (known) {
    throw invalidFormat(`${name} ${known.fault}.`);
  }
}

/** Secret stores give out a whole file in base64. */
export function refuseFileInBase64(text: string, name: string): void {
  const encoded = TEXTS_IN_BASE64.find(({ pattern }) => pattern.test(text));
  if (encoded) {
    throw invalidFormat(
      `${name} is a whole ${encoded.format} file in base64. Decode it first, as with base64 --decode.`,
    );
  }
  const opening = fromBase64(text.trimStart().slice(0, OPENING_LENGTH));
  if (opening) {
    refuseByOpening(opening, `${name}, once it is decoded from base64,`);
  }
}

export const LEDGER_TITLE = 'picnic-pq ledger';

export function refuseLedger(text: string, name: string): void {
  if (text.startsWith(LEDGER_TITLE)) {
    throw invalidFormat(`${name} is a CA's ledger, and not one of its certificates or CRLs.`);
  }
}
