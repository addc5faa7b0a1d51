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
import { cannot, changedMeanwhile, Failure, nameOf, usage } from '../failure.ts';
import { isSameVersion } from './stats.ts';

export const STANDARD_INPUT = 0;

const CHUNK_BYTES = 256 * 2 ** 10;

const readInto = promisify(read);

/** A chunk is good only until the next one is pulled. */
export async function* chunksOf(path: string): AsyncIterable<Uint8Array> {
  try {
    yield* path === '-' ? standardInput() : chunksOfFile(path);
  } catch (error) {
    throw error instanceof Failure ? error : cannot(`read ${nameOf(path)}`, error);
  }
}

function standardInput(): AsyncIterable<Uint8Array> {
  if (isStored(fstatSync(STANDARD_INPUT, { bigint: true }))) {
    return chunksOfDescriptor(STANDARD_INPUT, '-');
  }
  const stream: AsyncIterable<Uint8Array> = process.stdin;
  // For anything else, such as a packet socket, Node makes up an empty stream.
  if (stream instanceof Socket || stream instanceof ReadStream) {
    return stream;
  }
  throw usage('Cannot read standard input: it is not a file, a pipe or a stream socket.');
}

async function* chunksOfFile(path: string): AsyncIterable<Uint8Array> {
  const descriptor = openSync(path, 'r');
  try {
    yield* chunksOfDescriptor(descriptor, path);
  } finally {
    closeSync(descriptor);
  }
}

async function* chunksOfDescriptor(descriptor: number, path: string): AsyncIterable<Uint8Array> {
  const opened = fstatSync(descriptor, { bigint: true });
  const buffer = new Uint8Array(CHUNK_BYTES);
  // Handing a read to another thread takes longer than reading a small file.
  const isSmall = opened.isFile() && opened.size > 0 && opened.size <= CHUNK_BYTES;
  let total = 0;
  try {
    for (;;) {
      const bytesRead = isSmall
        ? readSync(descriptor, buffer)
        : (await readInto(descriptor, buffer, 0, buffer.length, null)).bytesRead;
      if (opened.isFile() && !isSameVersion(opened, fstatSync(descriptor, { bigint: true }))) {
        throw changedMeanwhile(`read ${nameOf(path)}`);
      }
      if (bytesRead === 0) {
        break;
      }
      total += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
    if (await isLongerThan(total, descriptor, opened)) {
      throw usage(
        `Something else has read a part of ${nameOf(path)}. Name the file, or pipe in what is left.`,
      );
    }
  } finally {
    // The file may be a key.
    buffer.fill(0);
  }
}

function isStored(stats: BigIntStats): boolean {
  return stats.isFile() || stats.isBlockDevice();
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
