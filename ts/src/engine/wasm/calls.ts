import { copy, type FreshBytes } from '../../arguments/bytes.ts';
import type { Scheme } from '../../parameter-sets.ts';
import { checkStatus } from '../status.ts';
import type { Exports } from './exports.ts';
import { view } from './instance.ts';

/** Comes before any secret is written, because nothing would wipe it if this failed. */
export function prepare(core: Exports, { set }: Scheme, onlyToVerify?: boolean): number {
  checkStatus(core.prepare(set.id, onlyToVerify));
  return set.id;
}

/** Copies out the result of a call that gave `status`, and wipes the buffer whatever that was. */
export function drainKeyBuffer(core: Exports, length: number, status: number): FreshBytes {
  const buffer = view(core, core.key_buffer(), length);
  try {
    checkStatus(status);
    return copy(buffer);
  } finally {
    buffer.fill(0);
  }
}
