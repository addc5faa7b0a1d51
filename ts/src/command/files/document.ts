/** The files that are signed or verified. */

import { resolve } from 'node:path';
import { nameOf, usage } from '../failure.ts';
import { findInput, type Input, readUpTo } from '../io/input.ts';
import { warn } from '../io/print.ts';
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

/** The files without those that are the signature of another, which a pattern such as * takes in. */
export function documentsAmong(files: string[], raw: boolean | undefined): string[] {
  const signatures = new Set<string>();
  // A document's name is shorter than its signature's, and a signature is not a document.
  for (const path of files.map((file) => resolve(file)).sort((a, b) => a.length - b.length)) {
    if (!signatures.has(path)) {
      signatures.add(signaturePathOf(path, raw));
    }
  }
  return files.filter((file) => {
    const isSignature = signatures.has(resolve(file));
    if (isSignature) {
      warn(`${file} is taken as the signature of another of the files, and not as a document.`);
    }
    return !isSignature;
  });
}
