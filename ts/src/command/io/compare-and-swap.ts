/** Changes a file that other commands may be changing too. There is no lock to leave behind. */

import { randomUUID } from 'node:crypto';
import { type BigIntStats, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Failure } from '../failure.ts';
import { changedMeanwhile, isSameVersion } from './file-versions.ts';
import {
  createEmpty,
  type Data,
  draftPathBeside,
  flushFolderOf,
  OWNER_ONLY,
  renameIfThere,
  takeFreeName,
  withDraft,
  writing,
} from './new-files.ts';

/** Each lost attempt is another command's success, so this many can run at once. */
const MAX_ATTEMPTS = 500;
const MAX_PAUSE_IN_ATTEMPTS = 8;

/**
 * Puts a new version in the place of the `earlier` one, with its owner and its mode, or makes the
 * file if there was none. It fails, and changes nothing, if that is no longer what is there.
 */
export function rewriteFile(
  path: string,
  data: Data,
  earlier: BigIntStats | undefined,
  { isSecret = false } = {},
): Promise<void> {
  return writing(path, async () => {
    const target = earlier ? realpathSync(path) : path;
    const isDone = await (earlier ? swap(target, data, earlier, isSecret) : create(target, data));
    if (!isDone) {
      throw changedMeanwhile(`write ${path}`);
    }
    await flushFolderOf(target);
  });
}

/** Starts `work` again whenever another command was quicker to change one of its files. */
export async function untilUndisturbed<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempts = 1; ; attempts++) {
    const start = performance.now();
    try {
      return await work();
    } catch (error) {
      const isLost = error instanceof Failure && error.code === 'ERR_INPUT_CHANGED';
      if (!isLost || attempts === MAX_ATTEMPTS) {
        throw error;
      }
    }
    const spread = Math.min(attempts, MAX_PAUSE_IN_ATTEMPTS);
    await setTimeout(Math.random() * spread * (performance.now() - start));
  }
}

function create(path: string, data: Data): Promise<boolean> {
  const draft = draftPathBeside(path);
  return withDraft({ path: draft, data }, () => takeFreeName(draft, path));
}

/**
 * Of all who start from one version, at most one succeeds. Each writes a draft that is named after
 * that version, and then tries to create its marker. All but the first delete the other drafts, so
 * no rival can rename between their check and their own rename.
 */
function swap(path: string, data: Data, earlier: BigIntStats, isSecret: boolean): Promise<boolean> {
  const marker = draftPathBeside(path, `${earlier.ino}-${earlier.ctimeNs}`);
  const draft = `${marker}-${randomUUID()}`;
  const access = isSecret ? { ...earlier, mode: earlier.mode & BigInt(OWNER_ONLY) } : earlier;
  const isCurrent = () => isSameVersion(earlier, statSync(path, { bigint: true }));

  return withDraft({ path: draft, data, mode: OWNER_ONLY, access }, () => {
    try {
      if (!createEmpty(marker) && isCurrent()) {
        removeRivals(marker, draft);
      }
      return isCurrent() && renameIfThere(draft, path);
    } finally {
      if (!isCurrent()) {
        rmSync(marker, { force: true });
      }
    }
  });
}

function removeRivals(marker: string, ownDraft: string): void {
  const folder = dirname(marker);
  for (const name of readdirSync(folder)) {
    if (name.startsWith(`${basename(marker)}-`) && name !== basename(ownDraft)) {
      rmSync(join(folder, name), { force: true });
    }
  }
}
