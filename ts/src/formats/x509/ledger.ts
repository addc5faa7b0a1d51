/** The text of a CA's ledger. docs/reference/ledger.md defines it. */

import { createSha512 } from '#sha512';
import { toBytes, toHex } from '../../arguments/bytes.ts';
import { PicnicError } from '../../errors.ts';
import { decodeText } from '../bytes.ts';
import type { Encoded } from '../files/read-items.ts';
import { refuseByOpening, LEDGER_TITLE as TITLE } from '../files/unsupported-files.ts';
import type { CopyableHash } from '../keccak.ts';
import { invalidFormat } from '../refusals.ts';
import { REASONS, type RevocationReason } from './crl.ts';

const VERSION = '1';
export const MAX_LEDGER_BYTES = 192 * 2 ** 20;
const HASHED_AT_ONCE = 2 ** 16;
const MAX_BYTES_PER_CHARACTER = 3;
/** Enough for the title in UTF-16, after a byte order mark. */
const OPENING_BYTES = 64;

const SERIAL = /((?:[\da-f]{2}){1,128})/.source;
const FINGERPRINT = /([\da-f]{64})/.source;
const TIME = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)/.source;
const NUMBER = /(0|[1-9]\d{0,308})/.source;
const REASON = `(${REASONS.filter((each) => each && each !== 'certificateHold').join('|')})`;
const lineOf = (...fields: string[]) => new RegExp(`^${fields.join(' ')}$`);

const CA = lineOf('ca', FINGERPRINT);
const CRL = lineOf('crl', NUMBER, /([1-9]\d{0,11})/.source);
/** The rest of the line is checked when it is used, since it is most of the ledger. */
const ISSUED = new RegExp(`^issued ${SERIAL} ${FINGERPRINT} `);
const REVOKED = lineOf('revoked', SERIAL, TIME, REASON);
const HELD = lineOf('held', SERIAL, TIME, NUMBER);
const RELEASED = lineOf('released', SERIAL, NUMBER);

export interface IssuedRecord {
  /** That of the certified key. */
  readonly fingerprint: string;
  /** The certificate without its signature, which is nearly all of its size, in base64. */
  readonly toBeSigned: string;
}

/** A time is as `toLedgerTime` writes it. `crlNumber` is that of the first CRL to show the change. */
export type StatusRecord =
  | { readonly state: 'revoked'; readonly date: string; readonly reason: RevocationReason }
  | { readonly state: 'held'; readonly date: string; readonly crlNumber: bigint }
  | { readonly state: 'released'; readonly crlNumber: bigint };

export interface Ledger {
  /** The fingerprint of the CA's key. */
  readonly ca: string;
  /** The highest that it has made or seen. Undefined while its past is unknown. */
  lastCrl: { readonly number: bigint; readonly seconds: number } | undefined;
  /** By serial number, in hex. A record is only ever added. */
  readonly certificates: Map<string, IssuedRecord>;
  readonly statuses: Map<string, StatusRecord>;
  head?: Head;
}

/** The first lines of a ledger's text, which no change touches, so they are not made or hashed again. */
interface Head {
  readonly text: string;
  /** How many of the ledger's certificates they hold. */
  readonly certificates: number;
  readonly hash: CopyableHash;
}

export function emptyLedger(ca: string): Ledger {
  return { ca, lastCrl: undefined, certificates: new Map(), statuses: new Map() };
}

/** Such texts sort as their times do. */
export function toLedgerTime(date: Date): string {
  return `${date.toISOString().slice(0, -'.000Z'.length)}Z`;
}

export function isLedger(input: Encoded): boolean {
  const opening =
    typeof input === 'string' ? input : decodeText(toBytes(input, 'It').subarray(0, OPENING_BYTES));
  return opening.trimStart().startsWith(TITLE);
}

export function encodeLedger(ledger: Ledger): string {
  ledger.head = headOf(ledger);
  const { head, lastCrl, statuses } = ledger;
  const lines = Array.from(
    statuses,
    ([serial, each]) => `${each.state} ${serial} ${fieldsOf(each)}\n`,
  );
  const tail = lines.join('') + (lastCrl ? `crl ${lastCrl.number} ${lastCrl.seconds}\n` : '');
  const text = `${head.text}${tail}${checksumOf(head, tail)}\n`;
  if (text.length > MAX_LEDGER_BYTES) {
    throw ledgerFull(`${MAX_LEDGER_BYTES / 2 ** 20} MiB`);
  }
  return text;
}

function headOf({ ca, certificates, head }: Ledger): Head {
  const lines = head ? [] : [`${TITLE} ${VERSION}\nca ${ca}\n`];
  let count = 0;
  for (const [serial, { fingerprint, toBeSigned }] of certificates) {
    if (++count > (head?.certificates ?? 0)) {
      lines.push(`issued ${serial} ${fingerprint} ${toBeSigned}\n`);
    }
  }
  const added = lines.join('');
  const hash = absorb(head?.hash ?? createSha512(), added);
  return { text: (head?.text ?? '') + added, certificates: count, hash };
}

function fieldsOf(status: StatusRecord): string {
  switch (status.state) {
    case 'revoked':
      return `${status.date} ${status.reason}`;
    case 'held':
      return `${status.date} ${status.crlNumber}`;
    case 'released':
      return `${status.crlNumber}`;
  }
}

export function decodeLedger(input: Encoded): Ledger {
  const source = typeof input === 'string' ? input : toBytes(input, 'The ledger');
  if (source.length > MAX_LEDGER_BYTES) {
    throw invalidFormat(
      `The ledger is larger than the limit of ${MAX_LEDGER_BYTES / 2 ** 20} MiB.`,
    );
  }
  if (typeof source !== 'string') {
    refuseByOpening(source, 'The ledger');
  }
  const saved = typeof source === 'string' ? source : decodeText(source);
  const text = withPlainLineEnds(saved).trim();
  checkTitle(text);
  const bodyEnd = text.lastIndexOf('\n') + 1;
  const [, caLine = '', ...lines] = text.slice(0, bodyEnd - 1).split('\n');
  const head = headIn(text, lines);
  if (text.slice(bodyEnd) !== checksumOf(head, text.slice(head.text.length, bodyEnd))) {
    throw damaged('it was cut short, edited, or joined to another');
  }

  const [, ca] = CA.exec(caLine) ?? [];
  if (!ca) {
    throw damaged('it names no CA');
  }
  const ledger = { ...emptyLedger(ca), head };
  const strange = lines.findIndex((line) => !addLine(ledger, line));
  if (strange >= 0) {
    throw damaged(`line ${strange + 3} is malformed or repeated`);
  }
  return ledger;
}

/** Git, editors and terminals change them. */
function withPlainLineEnds(text: string): string {
  if (!text.includes('\r') && !text.includes(' \n') && !text.includes('\t')) {
    return text;
  }
  const lines = text.split(/\r\n?|\n/);
  return lines.map((line) => line.trimEnd()).join('\n');
}

/** `lines` are those after the CA's. */
function headIn(text: string, lines: string[]): Head {
  let end = text.indexOf('\n', text.indexOf('\n') + 1) + 1;
  let certificates = 0;
  while (lines[certificates]?.startsWith('issued ')) {
    end += (lines[certificates++] as string).length + 1;
  }
  const headText = text.slice(0, end);
  return { text: headText, certificates, hash: absorb(createSha512(), headText) };
}

function checkTitle(text: string): void {
  if (!text.startsWith(`${TITLE} `)) {
    throw text === ''
      ? damaged('it is empty')
      : invalidFormat(`This is not a CA's ledger: it does not start with "${TITLE}".`);
  }
  const [, version = VERSION] = /^\D+(\d{1,9})\n/.exec(text.slice(0, OPENING_BYTES)) ?? [];
  if (version !== VERSION) {
    throw invalidFormat(`The ledger is of version ${version}. Use a later version of picnic-pq.`);
  }
}

/** False if the line cannot be read, or says again what another has. */
function addLine(ledger: Ledger, line: string): boolean {
  const issued = ISSUED.exec(line);
  if (issued) {
    const [start, serial = '', fingerprint = ''] = issued;
    const toBeSigned = line.slice(start.length);
    return addOnce(ledger.certificates, serial, { fingerprint, toBeSigned });
  }
  const status = statusIn(line);
  if (status) {
    return addOnce(ledger.statuses, ...status);
  }
  const [, number, seconds] = CRL.exec(line) ?? [];
  if (number === undefined || ledger.lastCrl) {
    return false;
  }
  ledger.lastCrl = { number: BigInt(number), seconds: Number(seconds) };
  return true;
}

function statusIn(line: string): [string, StatusRecord] | undefined {
  const [, serial = '', first = '', second = ''] =
    REVOKED.exec(line) ?? HELD.exec(line) ?? RELEASED.exec(line) ?? [];
  if (serial && line.startsWith('released')) {
    return [serial, { state: 'released', crlNumber: BigInt(first) }];
  }
  if (Number.isNaN(Date.parse(first))) {
    return undefined;
  }
  return line.startsWith('held')
    ? [serial, { state: 'held', date: first, crlNumber: BigInt(second) }]
    : [serial, { state: 'revoked', date: first, reason: second as RevocationReason }];
}

function addOnce<Item>(records: Map<string, Item>, serial: string, record: Item): boolean {
  const { size } = records;
  return records.set(serial, record).size > size;
}

/** The last line. It shows damage, and is no signature. */
function checksumOf(head: Head, tail: string): string {
  return `sha512 ${toHex(absorb(head.hash.copy(), tail).digest())}`;
}

function absorb(hash: CopyableHash, text: string): CopyableHash {
  const encoder = new TextEncoder();
  const buffer = new Uint8Array(MAX_BYTES_PER_CHARACTER * Math.min(text.length, HASHED_AT_ONCE));
  for (let start = 0; start < text.length; start += HASHED_AT_ONCE) {
    const { written } = encoder.encodeInto(text.slice(start, start + HASHED_AT_ONCE), buffer);
    hash.update(buffer.subarray(0, written));
  }
  return hash;
}

export function ledgerFull(limit: string): PicnicError {
  return new PicnicError(
    'ERR_LEDGER_FULL',
    `A ledger holds at most ${limit}, so nothing was recorded. Issue from a new CA.`,
  );
}

function damaged(fault: string): PicnicError {
  return invalidFormat(
    `The ledger is damaged: ${fault}. Restore it from a backup, and then merge the latest CRL.`,
  );
}
