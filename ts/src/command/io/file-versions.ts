/** Tells whether a file is still the one that was read. */

import type { BigIntStats } from 'node:fs';
import { Failure } from '../failure.ts';

export function isSameFile(a: BigIntStats, b: BigIntStats): boolean {
  return a.dev === b.dev && a.ino === b.ino;
}

/** A writer can set the time of modification back, but not the time of change. */
export function isSameVersion(a: BigIntStats, b: BigIntStats): boolean {
  return (
    isSameFile(a, b) && a.size === b.size && a.mtimeNs === b.mtimeNs && a.ctimeNs === b.ctimeNs
  );
}

/** `action` reads on from "Cannot". */
export function changedMeanwhile(action: string): Failure {
  return new Failure(
    'ERR_INPUT_CHANGED',
    `Cannot ${action}: it changed meanwhile. Try again when nothing writes to it.`,
  );
}
