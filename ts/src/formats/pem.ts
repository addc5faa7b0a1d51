/** PEM (RFC 7468), read as leniently as people store it. */

import { type Bytes, copy, type FreshBytes, toBytes } from '../arguments/bytes.ts';
import { invalidArgument } from '../errors.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { invalidFormat } from './failures.ts';
import { SEQUENCE_TAG } from './header.ts';
import { labelOfDer } from './outline.ts';

/** PEM text, the bytes of a PEM file, or DER. */
export type Encoded = string | Bytes;

export interface Block {
  /** Undefined for DER of no known kind. */
  readonly label: string | undefined;
  readonly der: FreshBytes;
}

/** Room for a few dozen of the largest certificates. */
export const MAX_ENCODED_BYTES = 16 * 2 ** 20;

const LINE_LENGTH = 64;
const BOUNDARY = /-----(BEGIN|END) ([A-Z0-9 ]{1,40})-----/g;

export function toPem(label: string, der: Uint8Array): string {
  const lines = toBase64(der).match(new RegExp(`.{1,${LINE_LENGTH}}`, 'g')) ?? [];
  return `-----BEGIN ${label}-----\n${lines.join('\n')}\n-----END ${label}-----\n`;
}

/** The input as text, or as bytes if it is no text. */
export function textOrBinary(input: Encoded, name: string): string | Uint8Array {
  const source = typeof input === 'string' ? input : toBytes(input, name);
  if (source.length > MAX_ENCODED_BYTES) {
    throw invalidFormat(`${name} is larger than the limit of ${MAX_ENCODED_BYTES / 2 ** 20} MiB.`);
  }
  return typeof source === 'string' || looksLikeDer(source) ? source : decodeText(source);
}

/**
 * Every block of the input, of which there is at least one. Text around the blocks, any white
 * space, and a byte order mark for UTF-8 or UTF-16 are all allowed. Given `wanted` labels, the
 * other blocks of PEM are left empty, as they may be secret or in a form that we cannot read.
 */
export function readBlocks(input: Encoded, name: string, wanted?: readonly string[]): Block[] {
  const source = textOrBinary(input, name);
  if (typeof source !== 'string') {
    return [{ label: labelOfDer(source), der: copy(source) }];
  }
  const blocks = pemBlocks(source, name, wanted);
  if (blocks.length === 0) {
    throw invalidFormat(`${name} is neither DER nor PEM: it has no -----BEGIN line.`);
  }
  return blocks;
}

/** For options such as `trust`: each item may itself hold several blocks. */
export function readList(list: unknown, name: string, labels: readonly string[]): Block[] {
  if (!Array.isArray(list)) {
    throw invalidArgument(`${name} must be an array, of PEM or DER.`);
  }
  return list.flatMap((input) => readLabelled(input, name, labels));
}

/** The blocks that may have one of these labels, of which there is at least one. */
export function readLabelled(input: Encoded, name: string, labels: readonly string[]): Block[] {
  const blocks = readBlocks(input, name, labels);
  const wanted = blocks.filter(({ label }) => label === undefined || labels.includes(label));
  // The others may be secret keys.
  for (const { label, der } of blocks) {
    if (label !== undefined && !labels.includes(label)) {
      der.fill(0);
    }
  }
  if (wanted.length === 0) {
    throw invalidFormat(`${name} is of the kind ${blocks[0]?.label}, where ${labels[0]} belongs.`);
  }
  return wanted;
}

export function readOne(input: Encoded, name: string, labels: readonly string[]): Block {
  const blocks = readLabelled(input, name, labels);
  if (blocks.length > 1) {
    throw invalidFormat(`${name} holds ${blocks.length} ${labels[0]} blocks. Pass just one.`);
  }
  return blocks[0] as Block;
}

/** A SEQUENCE's tag is also the digit 0, with which the text before a block might start. */
function looksLikeDer(bytes: Uint8Array): boolean {
  const [tag, length = 0] = bytes;
  const hasLongLength = length >= 0x80 && length <= 0x84;
  return (
    tag === SEQUENCE_TAG && (hasLongLength || bytes.subarray(1, 5).some((byte) => byte < 0x09))
  );
}

/** The text of a file. Windows tools often write UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** By the byte order mark, or else by the zero that UTF-16 puts beside a first ASCII letter. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) {
    return 'utf-16le';
  }
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}

function pemBlocks(text: string, name: string, wanted?: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let open: { label: string; start: number } | undefined;
  for (const { 0: line, 1: kind, 2: label = '', index } of text.matchAll(BOUNDARY)) {
    if (kind === 'BEGIN' && !open) {
      open = { label, start: index + line.length };
    } else if (kind === 'END' && open?.label === label) {
      const isWanted = wanted?.includes(label) ?? true;
      blocks.push({ label, der: decodeBody(isWanted ? text.slice(open.start, index) : '', name) });
      open = undefined;
    } else {
      throw invalidFormat(`${name} has a -----${kind} ${label} line out of place.`);
    }
  }
  if (open) {
    throw invalidFormat(`${name} is cut short: it has no -----END ${open.label} line.`);
  }
  return blocks;
}

function decodeBody(text: string, name: string): FreshBytes {
  // A key pasted into an environment variable often has its line ends written as \n.
  const der = fromBase64(text.replace(/\s|\\[rn]/g, ''));
  if (!der) {
    throw invalidFormat(`${name} has a PEM block that is not base64, so it is damaged.`);
  }
  return der;
}
