/** The file that is signed or verified. */

import { nameOf, usage } from '../failure.ts';
import { findInput, type Input, readUpTo } from '../io/input.ts';
import { withProgress } from '../io/progress.ts';

/** A raw signature reads its message twice, so the message has to fit in memory. */
const MAX_RAW_BYTES = 2 ** 30;
export const RAW_LIMIT = `${MAX_RAW_BYTES / 2 ** 30} GiB`;

export function findDocument(path: string): Input {
  const { size, chunks } = findInput(path);
  return { size, chunks: withProgress(chunks, size) };
}

export async function readRawMessage(path: string): Promise<Uint8Array> {
  const message = await readUpTo(findDocument(path), MAX_RAW_BYTES);
  if (!message) {
    throw usage(
      `${nameOf(path)} is over ${RAW_LIMIT}, the limit of --raw. Without it there is none.`,
    );
  }
  return message;
}

export function signaturePathOf(path: string, raw: boolean | undefined): string {
  return `${path}.${raw ? 'sig' : 'p7s'}`;
}
