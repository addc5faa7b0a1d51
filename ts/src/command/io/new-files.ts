/** New files, which appear whole or not at all, and are on the disk once they are made. */

import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsync,
  linkSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { nextTurn } from '../../runtime/next-turn.ts';
import { cannot, hasSystemCode } from '../failure.ts';
import { onInterrupt } from '../terminal/interrupt.ts';

export const OWNER_ONLY = 0o600;

/** Node's permission model forbids some calls on any descriptor, whatever may be written. */
const DENIED_BY_NODE = 'ERR_ACCESS_DENIED';
const REFUSALS = ['EPERM', 'EINVAL', 'ENOTSUP', DENIED_BY_NODE];
/** Windows flushes no folder, nor can one that is unreadable. */
const FOLDER_REFUSALS = [...REFUSALS, 'EACCES', 'EISDIR', 'EBADF'];

const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSE_MILLISECONDS = 50;
const MAX_PAUSES = 40;

const flush = promisify(fsync);

/** Gives data of any size, a chunk at a time. If it fails, what it wrote is of no use. */
export type Producer = (write: (chunk: Uint8Array) => Promise<void>) => Promise<void>;

export type Data = string | Uint8Array | Producer;

/** Who may use a file, as `stat` gives it. */
type Access = Readonly<Record<'uid' | 'gid' | 'mode', number | bigint>>;

interface NewFile {
  readonly path: string;
  readonly data: Data;
  readonly mode?: number | undefined;
  /** That of a file whose place it will take. */
  readonly access?: Access | undefined;
}

/** Creates all of the files or none, and fails if one exists. */
export async function createFiles(files: NewFile[]): Promise<void> {
  const created: string[] = [];
  const removeCreated = () => {
    for (const path of created) {
      rmSync(path, { force: true });
    }
  };
  const release = onInterrupt(removeCreated);
  try {
    for (const file of files) {
      await writing(file.path, async () => {
        const descriptor = openSync(file.path, 'wx', file.mode);
        created.push(file.path);
        await fillAndClose(descriptor, file);
        await flushFolderOf(file.path);
      });
    }
  } catch (error) {
    removeCreated();
    throw error;
  } finally {
    release();
  }
}

/** Names the file in whatever the system says against `work`. */
export async function writing(path: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    throw cannot(`write ${path}`, error);
  }
}

export function draftPathBeside(path: string, label: string = randomUUID()): string {
  return join(dirname(path), `.picnic-pq-${label}`);
}

/** Writes a draft for `putInPlace` to rename. A failure or a signal leaves none behind. */
export async function withDraft<Result>(draft: NewFile, putInPlace: () => Result): Promise<Result> {
  const remove = () => rmSync(draft.path, { force: true });
  const release = onInterrupt(remove);
  try {
    await fillAndClose(openSync(draft.path, 'wx', draft.mode), draft);
    return putInPlace();
  } finally {
    remove();
    release();
  }
}

async function fillAndClose(descriptor: number, { data, access }: NewFile): Promise<void> {
  try {
    if (access) {
      setAccess(descriptor, access);
    }
    await writeAll(descriptor, data);
    await flush(descriptor).catch((error) => throwUnlessAmong([DENIED_BY_NODE], error));
  } finally {
    closeSync(descriptor);
  }
}

export async function writeAll(descriptor: number, data: Data): Promise<void> {
  if (typeof data !== 'function') {
    return writeFileSync(descriptor, data);
  }
  await data((chunk) => {
    writeFileSync(descriptor, chunk);
    // So that a signal is heard.
    return nextTurn();
  });
}

/** False if the name is taken. */
export function createEmpty(path: string): boolean {
  try {
    closeSync(openSync(path, 'wx'));
    return true;
  } catch (error) {
    if (hasSystemCode(error, 'EEXIST')) {
      return false;
    }
    throw error;
  }
}

/** Until then, a power cut can undo a new name. */
export async function flushFolderOf(path: string): Promise<void> {
  try {
    const descriptor = openSync(dirname(path), 'r');
    await flush(descriptor).finally(() => closeSync(descriptor));
  } catch (error) {
    throwUnlessAmong(FOLDER_REFUSALS, error);
  }
}

/** False if the name is free no longer. A rename would not notice. */
export function takeFreeName(draft: string, path: string): boolean {
  try {
    linkSync(draft, path);
  } catch (error) {
    if (hasSystemCode(error, 'EEXIST')) {
      return false;
    }
    // Not every file system has links.
    rename(draft, path);
  }
  return true;
}

/**
 * Windows moves no file that another program has open, and virus scanners and indexers open each
 * new one for a moment. So there it tries for two seconds.
 */
export function rename(from: string, to: string): void {
  for (let pauses = 0; ; pauses++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (process.platform !== 'win32' || !hasSystemCode(error, ...IN_USE)) {
        throw error;
      }
      if (pauses === MAX_PAUSES) {
        const reason = 'another program has it open, or it is read-only';
        throw Object.assign(new Error(reason), { code: 'EBUSY' });
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MILLISECONDS);
    }
  }
}

/** False if another writer has just moved or removed it. */
export function renameIfThere(from: string, to: string): boolean {
  try {
    rename(from, to);
    return true;
  } catch (error) {
    if (hasSystemCode(error, 'ENOENT')) {
      return false;
    }
    throw error;
  }
}

/** Only root may give a file away, and others only to their own groups. A FAT disk has no modes. */
function setAccess(descriptor: number, { uid, gid, mode }: Access): void {
  const unchanged = -1;
  ifPermitted(() => fchownSync(descriptor, unchanged, Number(gid)));
  ifPermitted(() => fchmodSync(descriptor, Number(mode) & 0o777));
  ifPermitted(() => fchownSync(descriptor, Number(uid), unchanged));
}

function ifPermitted(change: () => void): void {
  try {
    change();
  } catch (error) {
    throwUnlessAmong(REFUSALS, error);
  }
}

function throwUnlessAmong(refusals: string[], error: unknown): void {
  if (!hasSystemCode(error, ...refusals)) {
    throw error;
  }
}
