/**
 * A SignedData that holds its content (RFC 5652, section 5.2), of any size. Only what stands around
 * the content is read into memory.
 */

import { copy, type FreshBytes, join } from '../../arguments/bytes.ts';
import { isWhiteSpace } from '../bytes.ts';
import { damaged, newSource, Reader, type Source, type Value } from '../der/reader.ts';
import { CONSTRUCTED, OCTET_STRING, SEQUENCE } from '../der/tags.ts';
import { readOid } from '../der/values.ts';
import { sequence, tagged } from '../der/writer.ts';
import { SIGNED_DATA } from '../files/item-kinds.ts';
import { beyondLimit, MAX_ENCODED_BYTES } from '../limits.ts';
import { attempt, unlessRefused } from '../refusals.ts';
import { CONTENT } from './signed-data.ts';

/** The content must start within this much. */
export const HEAD_BYTES = 4096;

const WINDOW_BYTES = 2 ** 18;
/** A tag and the longest of lengths. */
const MAX_HEADER_BYTES = 128;

export interface RandomAccess {
  readonly size: number;
  /** Exactly these bytes, which lie within the size. They are good until the next read. */
  read(start: number, end: number): Uint8Array | Promise<Uint8Array>;
}

export interface Attached {
  /** The same SignedData without its content. */
  readonly signature: FreshBytes;
  readonly size: number;
  /** Where the content starts in the file. Undefined if it is in pieces, as streaming tools write it. */
  readonly start: number | undefined;
  /** The content. A chunk is good until the next. */
  chunks(): AsyncIterable<Uint8Array>;
}

/** Where a value ends in the file. Undefined if an end mark says so. */
type End = number | undefined;

interface Head {
  readonly fields: Record<'type' | 'version' | 'digests' | 'contentType', Value>;
  /** Of the values around the content, from the outermost. */
  readonly ends: End[];
  readonly isInPieces: boolean;
  readonly contentStart: number;
  readonly contentEnd: End;
}

export function inMemory(bytes: Uint8Array): RandomAccess {
  return { size: bytes.length, read: (start, end) => bytes.subarray(start, end) };
}

export async function* chunksBetween(
  file: RandomAccess,
  start: number,
  end: number,
): AsyncIterable<Uint8Array> {
  for (let at = start; at < end; at += WINDOW_BYTES) {
    yield file.read(at, Math.min(at + WINDOW_BYTES, end));
  }
}

/** `start` is a file's first `HEAD_BYTES`, or all of it. */
export function startsAsAttached(start: Uint8Array): boolean {
  return headIn(start) !== undefined;
}

/** Undefined if the file does not start as such a SignedData does in DER or BER. */
export async function readAttached(file: RandomAccess): Promise<Attached | undefined> {
  const head = headIn(await file.read(0, Math.min(HEAD_BYTES, file.size)));
  if (!head) {
    return undefined;
  }
  const { contentStart: start, isInPieces } = head;
  if ([...head.ends, head.contentEnd].some((end = 0) => end > file.size)) {
    throw cutShort();
  }
  const { size, end } = isInPieces
    ? await measurePieces(file, head)
    : { size: (head.contentEnd as number) - start, end: head.contentEnd as number };
  if (file.size - end > MAX_ENCODED_BYTES) {
    throw beyondLimit(`${MAX_ENCODED_BYTES / 2 ** 20} MiB beside the document`);
  }
  return {
    signature: withoutContent(head, await file.read(end, file.size), end),
    size,
    start: isInPieces ? undefined : start,
    chunks: () => (isInPieces ? piecesOf(file, head) : chunksBetween(file, start, end)),
  };
}

function sourceOf(fileBytes: number): Source {
  return newSource('a signed document', 'BER', fileBytes);
}

function cutShort(): Error {
  return damaged(sourceOf(0), 'it is cut short');
}

function headIn(start: Uint8Array): Head | undefined {
  // The file may be a secret key, of which no copy must be left.
  const isAttached = unlessRefused(attempt(() => readHead(start))) !== undefined;
  return isAttached ? readHead(copy(start)) : undefined;
}

function readHead(bytes: Uint8Array): Head | undefined {
  const reader = new Reader(bytes, 0, bytes.length, sourceOf(0));
  const enter = (tag: number): End => {
    const length = reader.enter(tag);
    return length === undefined ? undefined : reader.position + length;
  };
  const ends = [enter(SEQUENCE)];
  const type = reader.take();
  ends.push(enter(CONTENT), enter(SEQUENCE));
  const [version, digests] = [reader.take(), reader.take()];
  ends.push(enter(SEQUENCE));
  const contentType = reader.take();
  // The certificates of a detached signature have the content's tag.
  const isDetached = reader.position === ends.at(-1) || bytes[reader.position] !== CONTENT;
  if (isDetached || readOid(type) !== SIGNED_DATA) {
    return undefined;
  }
  ends.push(enter(CONTENT));
  const isInPieces = bytes[reader.position] !== OCTET_STRING;
  const contentEnd = enter(isInPieces ? OCTET_STRING | CONSTRUCTED : OCTET_STRING);
  const fields = { type, version, digests, contentType };
  return { fields, ends, isInPieces, contentStart: reader.position, contentEnd };
}

async function measurePieces(
  file: RandomAccess,
  head: Head,
): Promise<{ size: number; end: number }> {
  const pieces = piecesOf(file, head);
  for (let size = 0; ; ) {
    const { done, value } = await pieces.next();
    if (done) {
      return { size, end: value };
    }
    size += value.length;
  }
}

/** Yields those of each window as one chunk, and returns where the last ends. */
async function* piecesOf(file: RandomAccess, head: Head): AsyncGenerator<Uint8Array, number> {
  const source = sourceOf(file.size);
  let restOfPiece = 0;
  for (let position = head.contentStart; ; ) {
    const windowEnd = Math.min(position + WINDOW_BYTES, file.size);
    const window = await file.read(position, windowEnd);
    const lastHeaderAt = windowEnd === file.size ? window.length : window.length - MAX_HEADER_BYTES;
    const parts: Uint8Array[] = [];
    let at = 0;
    let isAtEnd = false;
    while (!isAtEnd && (restOfPiece > 0 ? at < window.length : at <= lastHeaderAt)) {
      if (restOfPiece > 0) {
        const part = window.subarray(at, at + restOfPiece);
        parts.push(part);
        restOfPiece -= part.length;
        at += part.length;
      } else {
        const reader = new Reader(window, at, window.length, source);
        isAtEnd = isLeft(reader, position, head.contentEnd);
        restOfPiece = isAtEnd ? 0 : (reader.enter(OCTET_STRING) as number);
        at = reader.position;
      }
    }
    if (!isAtEnd && windowEnd === file.size) {
      throw cutShort();
    }
    yield join(parts);
    position += at;
    if (isAtEnd) {
      return position;
    }
  }
}

/** Whether a value ends here. If so, the reader is past it. `offset` is that of its bytes in the file. */
function isLeft(reader: Reader, offset: number, end: End): boolean {
  return end === undefined ? reader.takeEndMark() : offset + reader.position === end;
}

function withoutContent({ fields, ends }: Head, tail: Uint8Array, offset: number): FreshBytes {
  const source = sourceOf(tail.length);
  const reader = new Reader(tail, 0, tail.length, source);
  const leave = (...enclosing: End[]) => {
    if (!enclosing.every((end) => isLeft(reader, offset, end))) {
      throw reader.isAtEnd ? cutShort() : damaged(source, 'more follows where it should end');
    }
  };
  const [contentInfo, explicitData, signedData, encapsulated, explicitContent] = ends;
  leave(explicitContent, encapsulated);
  const others: Uint8Array[] = [];
  // There are at most certificates, CRLs and signers.
  while (!isLeft(reader, offset, signedData)) {
    if (others.push(reader.take().encoded) > 3) {
      throw damaged(source, 'more follows where it should end');
    }
  }
  leave(explicitData, contentInfo);
  if (!isWhiteSpace(tail.subarray(reader.position))) {
    throw damaged(source, 'more follows its end. If files were joined, give each by itself');
  }
  const { type, version, digests, contentType } = fields;
  const data = sequence(version.encoded, digests.encoded, sequence(contentType.encoded), others);
  return join(sequence(type.encoded, tagged(CONTENT, data)));
}
