/** Files appear whole or not at all. */

import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { cannot } from '../failure.ts';
import { uninterrupted } from './interrupt.ts';

export interface NewFile {
  readonly path: string;
  readonly data: string | Uint8Array;
  readonly mode?: number | undefined;
}

/** Creates all of the files or none, and fails if one exists. */
export function createFiles(files: NewFile[]): void {
  uninterrupted(() => {
    for (const [index, file] of files.entries()) {
      try {
        create(file);
      } catch (error) {
        for (const { path } of files.slice(0, index)) {
          rmSync(path);
        }
        throw cannot(`write ${file.path}`, error);
      }
    }
  });
}

/** An earlier file stays as it was until the new one is complete. */
export function replaceFile(path: string, data: string | Uint8Array): void {
  try {
    const earlier = statSync(path, { throwIfNoEntry: false });
    if (earlier && !earlier.isFile()) {
      // A pipe or a device, such as /dev/null, is written to and must not be replaced.
      writeFileSync(path, data);
    } else {
      const target = earlier ? realpathSync(path) : path;
      uninterrupted(() => createAndRename({ path: target, data, mode: earlier?.mode }));
    }
  } catch (error) {
    throw cannot(`write ${path}`, error);
  }
}

function createAndRename(file: NewFile): void {
  const temporary = join(dirname(file.path), `.picnic-pq-${randomUUID()}`);
  create({ ...file, path: temporary });
  try {
    renameSync(temporary, file.path);
  } catch (error) {
    rmSync(temporary);
    throw error;
  }
}

function create({ path, data, mode }: NewFile): void {
  const descriptor = openSync(path, 'wx', mode);
  try {
    writeFileSync(descriptor, data);
    fsyncSync(descriptor);
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
