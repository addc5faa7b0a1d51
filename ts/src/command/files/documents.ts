/** The files that are signed or verified. */

import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { DocumentSource } from '../../document/index.ts';
import { nameOf, usage } from '../failure.ts';
import { chunksToHash } from '../io/chunks.ts';
import { findInput, readUpTo } from '../io/input.ts';
import { warn } from '../terminal/print.ts';
import { withProgress } from '../terminal/progress.ts';

/** A raw signature reads its message twice, so the message has to fit in memory. */
const MAX_RAW_BYTES = 2 ** 30;
export const RAW_LIMIT = `${MAX_RAW_BYTES / 2 ** 30} GiB`;
/** What an earlier signature gets when it is kept beside a new one. */
const KEPT_NUMBER = /(?<=\.(p7[sm]|sig))\.\d+$/;

export interface Document {
  readonly size: number | undefined;
  /** It is only for the library to hash. */
  readonly source: DocumentSource;
}

/** Checks that the file is there. */
export function findDocument(path: string): Document {
  const { size } = findInput(path);
  return { size, source: withProgress(chunksToHash(path), size) as DocumentSource };
}

export async function readRawMessage(path: string): Promise<Uint8Array> {
  const { size, chunks } = findInput(path);
  const message = await readUpTo({ size, chunks: withProgress(chunks, size) }, MAX_RAW_BYTES);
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

/** Whether a signature at `out` goes by its name with another file than `document`. */
export function isNamedForOther(out: string, document: string): boolean {
  const named = out.replace(/\.p7s$/, '');
  const hasOtherName = named !== out && document !== '-' && basename(named) !== basename(document);
  return hasOtherName && existsSync(named);
}

/** The files without those that are the signature of another, which a pattern such as * takes in. */
export function documentsAmong(files: string[], ...extensions: string[]): string[] {
  const signatures = new Set<string>();
  // A document's name is shorter than its signature's, and a signature is not a document.
  for (const path of files.map((file) => resolve(file)).sort((a, b) => a.length - b.length)) {
    if (!signatures.has(path)) {
      for (const extension of extensions) {
        signatures.add(`${path}.${extension}`);
      }
    }
  }
  return files.filter((file) => {
    const isSignature = signatures.has(resolve(file.replace(KEPT_NUMBER, '')));
    if (isSignature) {
      warn(`${file} is taken as the signature of another of the files, and not as a document.`);
    }
    return !isSignature;
  });
}
