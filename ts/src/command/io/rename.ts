import { renameSync } from 'node:fs';
import { hasSystemCode } from '../failure.ts';

const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSE_MILLISECONDS = 50;
const MAX_PAUSES = 40;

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
      if (process.platform !== 'win32' || !IN_USE.some((code) => hasSystemCode(error, code))) {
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
