/** Files appear whole or not at all. */

import { randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  closeSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { cannot, hasSystemCode } from '../failure.ts';
import { uninterrupted } from './interrupt.ts';
import { isSameVersion } from './stats.ts';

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

/**
 * An earlier file stays as it was until the new one is complete. Only the `expendable` one is then
 * lost: any other, even one that came a moment ago, gets a new name. Returns those names.
 */
export function replaceFile(
  path: string,
  data: string | Uint8Array,
  expendable: BigIntStats | undefined,
): string[] {
  try {
    const earlier = statSync(path, { throwIfNoEntry: false });
    if (earlier && !earlier.isFile()) {
      // A pipe or a device, such as /dev/null, is written to and must not be replaced.
      writeFileSync(path, data);
      return [];
    }
    const isLink = earlier && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    const target = isLink ? realpathSync(path) : path;
    const temporary = join(dirname(target), `.picnic-pq-${randomUUID()}`);
    return uninterrupted(() => {
      create({ path: temporary, data, mode: earlier?.mode });
      try {
        return moveIntoPlace(temporary, target, expendable);
      } finally {
        rmSync(temporary, { force: true });
      }
    });
  } catch (error) {
    throw cannot(`write ${path}`, error);
  }
}

/** Goes round again whenever another writer was quicker. */
function moveIntoPlace(
  temporary: string,
  path: string,
  expendable: BigIntStats | undefined,
): string[] {
  const keptPaths: string[] = [];
  for (;;) {
    const occupant = lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (!occupant) {
      if (takeFreeName(temporary, path)) {
        return keptPaths;
      }
    } else if (occupant.isSymbolicLink() || (expendable && isSameVersion(occupant, expendable))) {
      renameSync(temporary, path);
      return keptPaths;
    } else {
      keptPaths.push(...moveAside(path));
    }
  }
}

/** False if the name is free no longer. A rename would not notice. */
function takeFreeName(temporary: string, path: string): boolean {
  try {
    linkSync(temporary, path);
  } catch (error) {
    if (hasSystemCode(error, 'EEXIST')) {
      return false;
    }
    // Not every file system has links.
    renameSync(temporary, path);
  }
  return true;
}

/** Returns the new name, or none if the file has gone meanwhile. */
function moveAside(path: string): string[] {
  const keptPath = reserveNumberedName(path);
  try {
    renameSync(path, keptPath);
    return [keptPath];
  } catch (error) {
    rmSync(keptPath);
    if (hasSystemCode(error, 'ENOENT')) {
      return [];
    }
    throw error;
  }
}

function reserveNumberedName(path: string): string {
  for (let number = 1; ; number++) {
    const numbered = `${path}.${number}`;
    try {
      closeSync(openSync(numbered, 'wx'));
      return numbered;
    } catch (error) {
      if (!hasSystemCode(error, 'EEXIST')) {
        throw error;
      }
    }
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
