import { type BigIntStats, fstatSync, statSync } from 'node:fs';
import { allocate, join, totalLength } from '../../arguments/bytes.ts';
import { MAX_ENCODED_BYTES } from '../../formats/limits.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { Failure, nameOf, trying, usage } from '../failure.ts';
import { chunksOf, STANDARD_INPUT } from './chunks.ts';

export interface Input {
  /** Unknown for a pipe or a device. */
  readonly size: number | undefined;
  readonly chunks: AsyncIterable<Uint8Array>;
}

export function isPipeOrDevice(path: string): boolean {
  return pipeAt(path) !== undefined;
}

/** Names what can be read only once. A missing file is for its reader to report. */
export function pipeAt(path: string): string | undefined {
  try {
    const stats = statInput(path);
    return stats.isFile() || stats.isDirectory() ? undefined : `${stats.dev}:${stats.ino}`;
  } catch {
    return undefined;
  }
}

export function statInput(path: string): BigIntStats {
  // Node turns each byte that is not UTF-8 into this character, and would then open another file.
  if (path.includes('\ufffd')) {
    throw usage(
      `Cannot read ${path}: its name is not UTF-8, so another file could be taken for it. ` +
        'Rename it, or give it on standard input.',
    );
  }
  return trying(`read ${nameOf(path)}`, () =>
    path === '-' ? fstatSync(STANDARD_INPUT, { bigint: true }) : statSync(path, { bigint: true }),
  );
}

/** Checks that the file is there. It is read only as its chunks are pulled. */
export function findInput(path: string): Input {
  const stats = statInput(path);
  // Node would read a folder on standard input as an empty file.
  if (stats.isDirectory()) {
    throw new Failure('EISDIR', `Cannot read ${nameOf(path)}: it is a folder.`);
  }
  return { size: stats.isFile() ? Number(stats.size) : undefined, chunks: chunksOf(path) };
}

/** Undefined if there is more than `limit`. It leaves no other copy, as the file may be a key. */
export async function readUpTo(
  { size = 0, chunks }: Input,
  limit: number,
): Promise<Uint8Array | undefined> {
  if (size > limit) {
    return undefined;
  }
  let room = allocate(size);
  let length = 0;
  try {
    for await (const chunk of chunks) {
      const end = length + chunk.length;
      if (end > limit) {
        room.fill(0);
        return undefined;
      }
      if (end > room.length) {
        room = moveTo(allocate(Math.min(2 * end, limit)), room);
      }
      moveTo(room.subarray(length), chunk);
      length = end;
    }
  } catch (error) {
    room.fill(0);
    throw error;
  }
  return room.subarray(0, length);
}

/** The first bytes, up to `length`, and the input with all its bytes still to come. */
export async function peek(
  input: Input,
  length: number,
): Promise<{ start: Uint8Array; whole: Input }> {
  const iterator = input.chunks[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  while (totalLength(taken) < length) {
    const { done, value } = await iterator.next();
    if (done) {
      break;
    }
    taken.push(moveTo(allocate(value.length), value));
  }
  const rest = { [Symbol.asyncIterator]: () => iterator };
  async function* chunks(): AsyncIterable<Uint8Array> {
    yield* taken;
    yield* rest;
  }
  const start = join(taken.map((chunk) => chunk.subarray(0, length)));
  return { start, whole: { size: input.size, chunks: chunks() } };
}

function moveTo<Target extends Uint8Array>(target: Target, source: Uint8Array): Target {
  target.set(source);
  source.fill(0);
  return target;
}

/** The whole of a key, certificate or signature. `what` is as in "a key". */
export async function readSmallFile(path: string, what: string): Promise<Uint8Array> {
  return readSmallInput(findInput(path), what);
}

export async function readSmallInput(input: Input, what: string): Promise<Uint8Array> {
  const bytes = await readUpTo(input, MAX_ENCODED_BYTES);
  if (!bytes) {
    throw invalidFormat(`It is over ${MAX_ENCODED_BYTES / 2 ** 20} MiB, too large to be ${what}.`);
  }
  if (bytes.length === 0) {
    throw invalidFormat(`It is empty, where ${what} belongs.`);
  }
  return bytes;
}

/** One after the other, so that the first bad file is the one reported. */
export async function readEach<Result>(
  paths: string[],
  read: (path: string) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const path of paths) {
    results.push(await read(path));
  }
  return results;
}
