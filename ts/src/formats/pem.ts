/** PEM (RFC 7468), read as leniently as people store it. */

import type { FreshBytes } from '../arguments/bytes.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { invalidFormat } from './failures.ts';
import { type Budget, beyondLimit, MAX_BLOCKS } from './limits.ts';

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
  for (const { kind, label, before, lead, isOn } of boundariesOf(text)) {
    if (kind === 'END' && open === label) {
      // OpenSSL passes over such a certificate, and people rely on that. Others never meant it.
      if (isAfterOtherText && label.endsWith('CERTIFICATE') && LINE_BREAK.test(before)) {
        throw invalidFormat(
          `${name} has text before a -----BEGIN line. Remove that text to use the certificate, ` +
            'or start the line with # to switch it off.',
        );
      }
      blocks.push({ label, body: before });
      open = undefined;
    } else if (kind === 'BEGIN' && open === undefined) {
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
    throw invalidFormat(
      `${name} is commented out, or quoted as in an e-mail. To use it, remove the #, > or other ` +
        'mark at the start of its lines.',
    );
  }
  return blocks;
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
    yield { kind, label, before, lead, isOn: !isLineSetAside && !SET_ASIDE.test(lead) };
    lastEnd = index + boundary.length;
  }
}

function afterLast(separator: string, text: string): string {
  const at = text.lastIndexOf(separator);
  return at < 0 ? text : text.slice(at + separator.length);
}
