/** Reads an input from its first byte to its last, or fails. */

import {
  type BigIntStats,
  closeSync,
  fstatSync,
  openSync,
  ReadStream,
  read,
  readSync,
} from 'node:fs';
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import { UnreadChunk } from '../../document/source.ts';
import { cannot, nameOf, trying, usage } from '../failure.ts';
import type { Sized } from '../terminal/progress.ts';
import { changedMeanwhile, isSameVersion } from './file-versions.ts';

export const STANDARD_INPUT = 0;

/** It stays in a core's own cache. */
const CHUNK_BYTES = 2 ** 18;
const MIN_RANGED_BYTES = 2 ** 22;
/** Enough for many threads, and little enough that a progress bar moves. */
const RANGE_BYTES = 2 ** 26;

const readInto = promisify(read);

/** A chunk is good only until the next one is pulled. */
export function chunksOf(path: string): AsyncIterable<Uint8Array> {
  return chunksBy(readToEnd, path);
}

/** The same, but most of a large file is left for its hash to read. */
export function chunksToHash(path: string): AsyncIterable<Uint8Array | UnreadChunk> {
  return chunksBy((descriptor, stats) => readInRanges(descriptor, stats, path), path);
}

type Method<Chunk> = (descriptor: number, stats: BigIntStats) => AsyncIterable<Chunk>;

async function* chunksBy<Chunk extends Sized>(
  method: Method<Chunk>,
  path: string,
): AsyncIterable<Chunk | Uint8Array> {
  try {
    if (path === '-') {
      return yield* standardInput();
    }
    const descriptor = openSync(path, 'r');
    try {
      yield* chunksOfDescriptor(method, descriptor, path);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw cannot(`read ${nameOf(path)}`, error);
  }
}

function standardInput(): AsyncIterable<Uint8Array> {
  const stats = fstatSync(STANDARD_INPUT, { bigint: true });
  if (stats.isFile() || stats.isBlockDevice()) {
    return chunksOfDescriptor(readToEnd, STANDARD_INPUT, '-');
  }
  const stream: AsyncIterable<Uint8Array> = process.stdin;
  // For anything else, such as a packet socket, Node makes up an empty stream.
  if (stream instanceof Socket || stream instanceof ReadStream) {
    return stream;
  }
  throw usage('Cannot read standard input: it is not a file, a pipe or a stream socket.');
}

async function* chunksOfDescriptor<Chunk extends Sized>(
  method: Method<Chunk>,
  descriptor: number,
  path: string,
): AsyncIterable<Chunk> {
  const opened = fstatSync(descriptor, { bigint: true });
  const checkUnchanged = () => {
    if (opened.isFile() && !isSameVersion(opened, fstatSync(descriptor, { bigint: true }))) {
      throw changedMeanwhile(`read ${nameOf(path)}`);
    }
  };
  let total = 0;
  for await (const chunk of method(descriptor, opened)) {
    checkUnchanged();
    total += chunk.length;
    yield chunk;
  }
  checkUnchanged();
  if (await isLongerThan(total, descriptor, opened)) {
    throw usage(
      `Something else has read a part of ${nameOf(path)}. Name the file, or pipe in what is left.`,
    );
  }
}

/**
 * What is stored is read on this thread, as the system reads ahead and other threads hash. To read
 * on one of those is slower: the bytes then pass between the cores' caches once more.
 */
async function* readToEnd(descriptor: number, stats: BigIntStats): AsyncIterable<Uint8Array> {
  const isSized = stats.isFile() && stats.size > 0;
  const mayWait = !isSized && !stats.isBlockDevice();
  const buffer = new Uint8Array(isSized ? Math.min(Number(stats.size), CHUNK_BYTES) : CHUNK_BYTES);
  try {
    for (;;) {
      const length = mayWait
        ? (await readInto(descriptor, buffer, 0, buffer.length, null)).bytesRead
        : readSync(descriptor, buffer);
      if (length === 0) {
        return;
      }
      yield buffer.subarray(0, length);
    }
  } finally {
    // The file may be a key.
    buffer.fill(0);
  }
}

/** The first and the last chunk are read at once, so that those between are whole. */
async function* readInRanges(
  descriptor: number,
  stats: BigIntStats,
  path: string,
): AsyncIterable<Uint8Array | UnreadChunk> {
  const size = Number(stats.size);
  if (!stats.isFile() || size < MIN_RANGED_BYTES) {
    return yield* readToEnd(descriptor, stats);
  }
  const buffer = new Uint8Array(CHUNK_BYTES);
  const readAt = (position: number) =>
    trying(`read ${nameOf(path)}`, () =>
      buffer.subarray(0, readSync(descriptor, buffer, { position })),
    );
  function* piecesOf(start: number, end: number): Iterable<Uint8Array> {
    for (let position = start; position < end; ) {
      const piece = readAt(position).subarray(0, end - position);
      if (piece.length === 0) {
        throw changedMeanwhile(`read ${nameOf(path)}`);
      }
      position += piece.length;
      yield piece;
    }
  }

  const lastStart = size - (size % CHUNK_BYTES);
  yield* piecesOf(0, CHUNK_BYTES);
  for (let position = CHUNK_BYTES; position < lastStart; position += RANGE_BYTES) {
    const length = Math.min(RANGE_BYTES, lastStart - position);
    yield new UnreadChunk({ descriptor, position, length }, () =>
      piecesOf(position, position + length),
    );
  }
  yield* piecesOf(lastStart, size);
}

/** The size alone does not tell: a device has none, and files in /sys overstate theirs. */
async function isLongerThan(
  length: number,
  descriptor: number,
  stats: BigIntStats,
): Promise<boolean> {
  const mayBeLonger = stats.isBlockDevice() || (stats.isFile() && stats.size > length);
  return mayBeLonger && (await readInto(descriptor, new Uint8Array(1), 0, 1, length)).bytesRead > 0;
}
