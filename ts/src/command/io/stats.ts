import type { BigIntStats } from 'node:fs';

export function isSameFile(a: BigIntStats, b: BigIntStats): boolean {
  return a.dev === b.dev && a.ino === b.ino;
}

/** A writer can set the time of modification back, but not the time of change. */
export function isSameVersion(a: BigIntStats, b: BigIntStats): boolean {
  return (
    isSameFile(a, b) && a.size === b.size && a.mtimeNs === b.mtimeNs && a.ctimeNs === b.ctimeNs
  );
}
