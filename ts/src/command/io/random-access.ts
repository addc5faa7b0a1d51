/** Input that is read in any order, or more than once. A pipe's is first copied to a temporary file. */

import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RandomAccess } from '../../formats/cms/attached.ts';
import { cannot, nameOf, trying } from '../failure.ts';
import { withProgress } from '../terminal/progress.ts';
import { changedMeanwhile, isSameVersion } from './file-versions.ts';
import { findInput } from './input.ts';
import { OWNER_ONLY, type Producer, writeAll } from './new-files.ts';

type Use<Result> = (file: RandomAccess) => Promise<Result>;

export function producing(chunks: AsyncIterable<Uint8Array>): Producer {
  return async (write) => {
    for await (const chunk of chunks) {
      await write(chunk);
    }
  };
}

/** Every read fails once the file has changed. */
export async function withStoredInput<Result>(path: string, use: Use<Result>): Promise<Result> {
  const { size, chunks } = findInput(path);
  if (path === '-' || !size) {
    return withSpool(producing(withProgress(chunks, size)), use);
  }
  const descriptor = trying(`read ${path}`, () => openSync(path, 'r'));
  try {
    return await use(randomAccessTo(descriptor, path));
  } finally {
    closeSync(descriptor);
  }
}

/** The temporary file has no name, so nobody else sees it, and it goes with the process. */
export async function withSpool<Result>(produce: Producer, use: Use<Result>): Promise<Result> {
  const path = join(tmpdir(), `picnic-pq-${randomUUID()}`);
  const action = `write a temporary file in ${tmpdir()}`;
  const descriptor = trying(action, () => openSync(path, 'wx+', OWNER_ONLY));
  try {
    rmSync(path);
    await writeAll(descriptor, produce).catch((error) => {
      throw cannot(action, error);
    });
    return await use(randomAccessTo(descriptor, path));
  } finally {
    closeSync(descriptor);
  }
}

function randomAccessTo(descriptor: number, path: string): RandomAccess {
  const opened = fstatSync(descriptor, { bigint: true });
  const action = `read ${nameOf(path)}`;
  let buffer = new Uint8Array();
  return {
    size: Number(opened.size),
    read(start, end) {
      buffer = buffer.length < end - start ? new Uint8Array(end - start) : buffer;
      const bytes = buffer.subarray(0, end - start);
      const length = trying(action, () => readSync(descriptor, bytes, { position: start }));
      if (
        length < bytes.length ||
        !isSameVersion(opened, fstatSync(descriptor, { bigint: true }))
      ) {
        throw changedMeanwhile(action);
      }
      return bytes;
    },
  };
}
