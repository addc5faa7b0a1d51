/** Replaces a file, and keeps an earlier one of any worth under a numbered name. */

import {
  type BigIntStats,
  closeSync,
  lstatSync,
  openSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { isSameVersion } from './file-versions.ts';
import {
  createEmpty,
  type Data,
  draftPathBeside,
  flushFolderOf,
  rename,
  renameIfThere,
  takeFreeName,
  withDraft,
  writeAll,
  writing,
} from './new-files.ts';

/**
 * An earlier file stays as it was until the new one is complete. Only the `expendable` one is then
 * lost: any other, even one that came a moment ago, gets a new name.
 */
export function replaceFile(
  path: string,
  data: Data,
  expendable: BigIntStats | undefined,
  onKept: (keptPath: string) => void,
): Promise<void> {
  return writing(path, async () => {
    const earlier = statSync(path, { throwIfNoEntry: false });
    if (earlier && !earlier.isFile()) {
      // A pipe or a device, such as /dev/null, is written to and must not be replaced.
      const descriptor = openSync(path, 'w');
      return writeAll(descriptor, data).finally(() => closeSync(descriptor));
    }
    const isLink = earlier && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    const target = isLink ? realpathSync(path) : path;
    const draft = { path: draftPathBeside(target), data, mode: earlier?.mode, access: earlier };
    const keptPaths = await withDraft(draft, () => moveIntoPlace(draft.path, target, expendable));
    keptPaths.forEach(onKept);
    await flushFolderOf(target);
  });
}

/** Goes round again whenever another writer was quicker. */
function moveIntoPlace(draft: string, path: string, expendable: BigIntStats | undefined): string[] {
  const keptPaths: string[] = [];
  for (;;) {
    const occupant = lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (!occupant) {
      if (takeFreeName(draft, path)) {
        return keptPaths;
      }
    } else if (occupant.isSymbolicLink() || (expendable && isSameVersion(occupant, expendable))) {
      rename(draft, path);
      return keptPaths;
    } else {
      keptPaths.push(...moveAside(path));
    }
  }
}

/** Returns the new name, or none if the file has gone meanwhile. */
function moveAside(path: string): string[] {
  const keptPath = reserveNumberedName(path);
  let isMoved = false;
  try {
    isMoved = renameIfThere(path, keptPath);
    return isMoved ? [keptPath] : [];
  } finally {
    if (!isMoved) {
      rmSync(keptPath);
    }
  }
}

function reserveNumberedName(path: string): string {
  for (let number = 1; ; number++) {
    if (createEmpty(`${path}.${number}`)) {
      return `${path}.${number}`;
    }
  }
}
