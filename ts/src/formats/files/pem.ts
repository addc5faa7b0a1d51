/** PEM (RFC 7468), read as leniently as people store it. */

import type { FreshBytes } from '../../arguments/bytes.ts';
import { fromBase64, toBase64 } from '../base64.ts';
import { type Budget, beyondLimit, MAX_BLOCKS } from '../limits.ts';
import { invalidFormat } from '../refusals.ts';

export interface Block {
  readonly label: string;
  /** Not yet decoded, as it may be secret or in a form that we cannot read. */
  readonly body: string;
}

const LINE_LENGTH = 64;
const BOUNDARY = /-----(BEGIN|END) ([A-Z0-9 ]{1,40})-----/g;
/** What `atob` does not pass over. A key in an environment variable often has \n for its line ends. */
const ODD_SPACES = /\\[rn]|[^\S \t\r\n]/g;
/** How a line starts that a shell, a configuration file or an e-mail sets aside. */
const SET_ASIDE = /^\s*(#|;|\/\/|\/\*|<!--|--\s|%|!|::|rem\s|>)/i;
/** What stands before PEM that is a value: a quote, as in `ROOT="`, or an XML tag. */
const OPENS_A_VALUE = /(^"?|[=:(,[] ?["'`]|\w>)$/;
const LINE_BREAK = /[\r\n]/;

/** What is left of another file that was joined to PEM. To pass over it could lose a revocation. */
const FOREIGN_PARTS: [RegExp, string][] = [
  // Bytes of UTF-16 that are read as UTF-8, and the reverse.
  [/-\0-\0|[\u2d00\u2d2d]{2}/, 'text in another encoding'],
  // ASCII that is read as UTF-16 gives a run without a break, longer than any language has.
  [/(?<![\u0a0a-\u7a7a])[\u0a0a-\u7a7a]{400}/, 'text in another encoding'],
  // The tags of DER. Read as UTF-16, its random bytes give characters for private use.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  [/[\x02-\x06\ue000-\uf7ff]/, 'binary data, such as DER,'],
  [
    /^(M[A-I][\dA-Za-z+/\r\n]{70}|308[1-3][\da-f\r\n]{200})/m,
    'base64 or hex without a -----BEGIN line',
  ],
  [/"kty"\s*:/, 'a JWK'],
];

export function toPem(label: string, der: Uint8Array): string {
  const lines = toBase64(der).match(new RegExp(`.{1,${LINE_LENGTH}}`, 'g')) ?? [];
  return `-----BEGIN ${label}-----\n${lines.join('\n')}\n-----END ${label}-----\n`;
}

/**
 * The blocks of a text, without those that are commented out. It is empty only if the text has no
 * BEGIN line. Text around the blocks and any white space are allowed.
 */
export function pemBlocks(text: string, name: string): Block[] {
  const blocks: Block[] = [];
  let open: string | undefined;
  let switchedOff: string | undefined;
  let isAfterOtherText = false;
  let lastEnd = 0;
  for (const { kind, label, before, lead, isOn, end } of boundariesOf(text)) {
    lastEnd = end;
    if (kind === 'END' && open === label) {
      // OpenSSL skips a certificate with text before its BEGIN line. Some people switch one off that
      // way, and others do it by accident, so the file is ambiguous.
      if (isAfterOtherText && label.endsWith('CERTIFICATE') && LINE_BREAK.test(before)) {
        throw invalidFormat(
          `${name} has text before a -----BEGIN line. Remove that text to use the certificate, ` +
            'or start the line with # to switch it off.',
        );
      }
      blocks.push({ label, body: before });
      open = undefined;
    } else if (kind === 'BEGIN' && open === undefined) {
      checkIsOnlyText(before, name);
      // Nobody switches a CRL off by quoting it, and without it a revoked signer would pass.
      if (label.endsWith('CRL') && lead.startsWith('>')) {
        throw switchedOffIn('A CRL in the file');
      }
      [open, switchedOff] = isOn ? [label, undefined] : [undefined, label];
      isAfterOtherText = !OPENS_A_VALUE.test(lead.slice(-3));
    } else if (open !== undefined || switchedOff !== label) {
      throw invalidFormat(`${name} has a -----${kind} ${label} line out of place.`);
    }
  }
  if (open !== undefined) {
    throw invalidFormat(`${name} is cut short: it has no -----END ${open} line.`);
  }
  if (blocks.length === 0 && switchedOff !== undefined) {
    throw switchedOffIn(name);
  }
  if (blocks.length > 0) {
    checkIsOnlyText(text.slice(lastEnd), name);
  }
  return blocks;
}

/** The block as it stands in its text. */
export function textOf({ label, body }: Block): string {
  return `-----BEGIN ${label}-----${body}-----END ${label}-----`;
}

function switchedOffIn(name: string): Error {
  return invalidFormat(
    `${name} is commented out, or quoted as in an e-mail. To use it, remove the #, > or other ` +
      'mark at the start of its lines.',
  );
}

function checkIsOnlyText(besideBlocks: string, name: string): void {
  const [, part] = FOREIGN_PARTS.find(([pattern]) => pattern.test(besideBlocks)) ?? [];
  if (part) {
    throw invalidFormat(
      `${name} has ${part} beside its PEM blocks, as if two files were joined. ` +
        'Give each file by itself, or convert both to PEM in UTF-8 first.',
    );
  }
}

export function decodeBlock({ body }: Block, name: string, budget: Budget): FreshBytes {
  const withoutOddSpaces = () => {
    budget.spendMatches(body, ODD_SPACES);
    return body.replace(ODD_SPACES, '');
  };
  const der = fromBase64(body) ?? fromBase64(withoutOddSpaces());
  if (!der) {
    throw invalidFormat(`${name} has a PEM block that is not base64, so it is damaged.`);
  }
  return der;
}

interface Boundary {
  readonly kind: string;
  readonly label: string;
  /** The text since the last boundary. */
  readonly before: string;
  /** The part of that text which is on its own line. */
  readonly lead: string;
  readonly isOn: boolean;
  readonly end: number;
}

function* boundariesOf(text: string): Generator<Boundary> {
  let count = 0;
  let lastEnd = 0;
  let isLineSetAside = false;
  // In the value of a variable, only a written \n ends a line, and so a comment.
  const hasRealLines = LINE_BREAK.test(text.trim());
  for (const { 0: boundary, 1: kind = '', 2: label = '', index } of text.matchAll(BOUNDARY)) {
    if (++count > 2 * MAX_BLOCKS) {
      throw beyondLimit(`${MAX_BLOCKS} PEM blocks`);
    }
    const before = text.slice(lastEnd, index);
    const line = afterLast('\r', afterLast('\n', before));
    const writtenLine = afterLast('\\n', line);
    if (lastEnd === 0 || line.length < before.length) {
      isLineSetAside = SET_ASIDE.test(hasRealLines ? line : writtenLine);
    }
    const lead = writtenLine.trim();
    const isOn = !isLineSetAside && !SET_ASIDE.test(lead);
    lastEnd = index + boundary.length;
    yield { kind, label, before, lead, isOn, end: lastEnd };
  }
}

function afterLast(separator: string, text: string): string {
  const at = text.lastIndexOf(separator);
  return at < 0 ? text : text.slice(at + separator.length);
}
