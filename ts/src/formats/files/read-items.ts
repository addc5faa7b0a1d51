/** Takes a file apart into the keys, certificates and signatures that it holds, in any encoding. */

import { type Bytes, copy, type FreshBytes, toTextOrBytes } from '../../arguments/bytes.ts';
import { kindOf as kindOfRawKey } from '../../arguments/key.ts';
import { isRecord } from '../../arguments/options.ts';
import { fromBase64Url } from '../base64.ts';
import { decodeText, fromHex, isWhiteSpace } from '../bytes.ts';
import { Reader, type Value } from '../der/reader.ts';
import { SEQUENCE } from '../der/tags.ts';
import { Budget, MAX_ENCODED_BYTES } from '../limits.ts';
import { attempt, invalidFormat, unlessRefused } from '../refusals.ts';
import { type Kind, kindOfDer, kindOfJson, kindOfLabel } from './item-kinds.ts';
import { type Block, decodeBlock, pemBlocks } from './pem.ts';
import { refuseByOpening, refuseFileInBase64, refuseLedger } from './unsupported-files.ts';

/** The contents of a file, as text or as bytes. It may be PEM or DER: the format is detected. */
export type Encoded = string | Bytes;

export interface BinaryItem {
  readonly form: 'der' | 'raw';
  /** For PEM, this goes by the label. */
  readonly kind: Kind | undefined;
  readonly label?: string;
  /** A new copy, which the caller wipes if it may be secret. */
  decode(): FreshBytes;
}

export interface JsonItem {
  readonly form: 'json';
  readonly kind: Kind | undefined;
  readonly label?: undefined;
  readonly json: object;
}

export type Item = BinaryItem | JsonItem;

/** What DER starts with, in base64 or hex. Other text is worth decoding only if it is short. */
const BARE_DER_START = /^\s*(M[A-I]|(0x)?30)/;
const JWK_MEMBER = /"kty"\s*:|"keys"\s*:\s*\[\s*\]/;
const MAX_BARE_KEY_LENGTH = 1024;
const LINE_END_BYTES = 2;
const RAW_KINDS = { publicKey: 'public key', secretKey: 'secret key' } as const;

/** There is at least one. `name` is as in "The key", for errors. */
export function itemsIn(input: unknown, name: string, budget = new Budget()): Item[] {
  if (isRecord(input)) {
    return [jsonItem(input)];
  }
  const source = toTextOrBytes(input, name);
  if (source.length > MAX_ENCODED_BYTES) {
    throw invalidFormat(`${name} is larger than the limit of ${MAX_ENCODED_BYTES / 2 ** 20} MiB.`);
  }
  budget.allowFor(source.length);
  if (typeof source === 'string') {
    return itemsInText(source, name, budget);
  }
  const item = binaryItem(source, budget);
  if (!item?.kind) {
    refuseByOpening(source, name);
  }
  return item ? [item] : itemsInText(decodeText(source), name, budget);
}

/**
 * What an item holds, going by its contents. Its PEM label counts only if they are of no known
 * kind.
 */
export function kindOfContents(item: Item, budget = new Budget()): Kind | undefined {
  const der = item.label === undefined ? undefined : unlessRefused(attempt(item.decode));
  if (!der) {
    return item.kind;
  }
  try {
    return binaryItem(der, budget)?.kind ?? item.kind;
  } finally {
    der.fill(0);
  }
}

function itemsInText(text: string, name: string, budget: Budget): Item[] {
  // Other JSON may hold PEM as a value. In a JWK or a set of them, only its own members count.
  const isJson = /^\s*\{/.test(text);
  const blocks = isJson && JWK_MEMBER.test(text) ? [] : pemBlocks(text, name);
  if (blocks.length > 0) {
    return blocks.map((block) => pemItem(block, name, budget));
  }
  if (isJson) {
    return [jsonItem(parseJson(text, name, budget))];
  }
  if (text.trim() === '') {
    throw invalidFormat(`${name} is empty, so it is neither DER nor PEM.`);
  }
  const mayBeBare = text.length <= MAX_BARE_KEY_LENGTH || BARE_DER_START.test(text);
  const item = mayBeBare ? bareItem(text, budget) : undefined;
  if (!item) {
    if (JWK_MEMBER.test(text)) {
      throw invalidFormat(`${name} has other text before its JSON. Remove that text.`);
    }
    refuseLedger(text, name);
    refuseFileInBase64(text, name);
    throw invalidFormat(
      `${name} is neither DER nor PEM: it has no -----BEGIN line, and is not whole base64 or hex ` +
        'of anything that we read.',
    );
  }
  return [item];
}

function pemItem(block: Block, name: string, budget: Budget): BinaryItem {
  const { label, body } = block;
  // OpenSSL's older keys say so in a header.
  const isEncrypted = label.endsWith('PRIVATE KEY') && body.includes('Proc-Type: 4,ENCRYPTED');
  const kind = isEncrypted ? 'encrypted secret key' : kindOfLabel(label);
  return { form: 'der', kind, label, decode: () => decodeBlock(block, name, budget) };
}

export function jsonItem(json: object): JsonItem {
  return { form: 'json', kind: kindOfJson(json), json };
}

function parseJson(text: string, name: string, budget: Budget): object {
  budget.spendMatches(text, /[,:[{]/g);
  try {
    return JSON.parse(text.trim());
  } catch {
    // The parser's message would quote the key.
    throw invalidFormat(`${name} starts like a JWK, but is not JSON.`);
  }
}

/** Base64 or hex without armour. */
function bareItem(text: string, budget: Budget): BinaryItem | undefined {
  budget.spendMatches(text, /[\s:]+|[-_]/g);
  const digits = text.replace(/[\s:]+/g, '').replace(/^0x/, '');
  const isHex = digits.length % 2 === 0 && !/[^0-9a-f]/i.test(digits);
  // It may be a secret key, so the bytes are decoded for each use, and wiped after it.
  const withItem = <Result>(use: (item: BinaryItem | undefined) => Result): Result => {
    const bytes = isHex ? fromHex(digits) : fromBase64Url(digits);
    try {
      return use(bytes && binaryItem(bytes, budget));
    } finally {
      bytes?.fill(0);
    }
  };
  const decode = () => withItem((item) => (item as BinaryItem).decode());
  return withItem((item) => item?.kind && { form: item.form, kind: item.kind, decode });
}

/** Undefined for text. A line end may follow, as editors and shells add one. */
function binaryItem(bytes: Uint8Array, budget: Budget): BinaryItem | undefined {
  for (let extra = 0; extra <= LINE_END_BYTES; extra++) {
    const key = bytes.subarray(0, bytes.length - extra);
    const kind = kindOfRawKey(key);
    if (kind && isWhiteSpace(bytes.subarray(key.length))) {
      return { form: 'raw', kind: RAW_KINDS[kind], decode: () => copy(key) };
    }
  }
  if (!looksLikeDer(bytes)) {
    return undefined;
  }
  const value = firstValue(bytes, budget);
  const isAlone = value && isWhiteSpace(bytes.subarray(value.encoded.length));
  return isAlone
    ? { form: 'der', kind: kindOfDer(value), decode: () => copy(value.encoded) }
    : { form: 'der', kind: undefined, decode: () => copy(bytes) };
}

/** A SEQUENCE's tag is also the digit 0, with which text might start. */
function looksLikeDer(bytes: Uint8Array): boolean {
  const length = bytes[1] ?? 0;
  const hasLongLength = length >= 0x80 && length <= 0x84;
  const hasTag = bytes.subarray(1, 5).some((byte) => byte < 0x09);
  return bytes[0] === SEQUENCE && (hasLongLength || hasTag);
}

function firstValue(bytes: Uint8Array, budget: Budget): Value | undefined {
  const reader = new Reader(bytes, 0, bytes.length, { what: 'DER', rules: 'BER', budget });
  return unlessRefused(attempt(() => reader.take()));
}
