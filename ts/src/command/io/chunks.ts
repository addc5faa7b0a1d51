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
import { ignore } from '../../sources/reader.ts';
import { cannot, changedMeanwhile, Failure, nameOf, usage } from '../failure.ts';
import { isSameVersion } from './stats.ts';

export const STANDARD_INPUT = 0;

const CHUNK_BYTES = 2 ** 20;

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
  const checkUnchanged = () => {
    if (opened.isFile() && !isSameVersion(opened, fstatSync(descriptor, { bigint: true }))) {
      throw changedMeanwhile(`read ${nameOf(path)}`);
    }
  };
  const isLarge = opened.isBlockDevice() || (opened.isFile() && opened.size > CHUNK_BYTES);
  let total = 0;
  for await (const chunk of isLarge ? readAhead(descriptor) : readOnDemand(descriptor, opened)) {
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

/** A pipe is never read ahead, as a read that waits for its writer could not be given up. */
async function* readOnDemand(descriptor: number, stats: BigIntStats): AsyncIterable<Uint8Array> {
  // Handing a read to another thread takes longer than reading a small file.
  const isSmall = stats.isFile() && stats.size > 0;
  const buffer = new Uint8Array(isSmall ? Number(stats.size) : CHUNK_BYTES);
  try {
    for (;;) {
      const chunk = isSmall
        ? buffer.subarray(0, readSync(descriptor, buffer))
        : await readChunk(descriptor, buffer);
      if (chunk.length === 0) {
        return;
      }
      yield chunk;
    }
  } finally {
    // The file may be a key.
    buffer.fill(0);
  }
}

/** Another thread fills one buffer while the caller hashes the other. */
async function* readAhead(descriptor: number): AsyncIterable<Uint8Array> {
  let [filling, spare] = [new Uint8Array(CHUNK_BYTES), new Uint8Array(CHUNK_BYTES)];
  let next = readChunk(descriptor, filling);
  try {
    for (let chunk = await next; chunk.length > 0; chunk = await next) {
      [filling, spare] = [spare, filling];
      next = readChunk(descriptor, filling);
      // Its failure is thrown in its turn, and must not count as unhandled until then.
      next.catch(ignore);
      yield chunk;
    }
  } finally {
    // The descriptor is closed next, and another file may then get its number.
    await next.catch(ignore);
    filling.fill(0);
    spare.fill(0);
  }
}

async function readChunk(descriptor: number, buffer: Uint8Array): Promise<Uint8Array> {
  const { bytesRead } = await readInto(descriptor, buffer, 0, buffer.length, null);
  return buffer.subarray(0, bytesRead);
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
