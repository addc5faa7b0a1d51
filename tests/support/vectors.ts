/** Known answers from other implementations. They lie beside the repository, not in it. */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeWith } from './prerequisites.ts';

const VECTORS_DIRECTORY = fileURLToPath(new URL('../../../shared/vectors', import.meta.url));

/** Like `describe`, but when the vectors are missing it is skipped, or fails if `CI` is set. */
export function describeWithVectors(title: string, body: () => void): void {
  const isPresent = existsSync(VECTORS_DIRECTORY);
  describeWith({ name: '../shared/vectors', isPresent }, title, body);
}

export function readVectorBytes(relativePath: string): Buffer {
  return readFileSync(join(VECTORS_DIRECTORY, relativePath));
}

export function readVectorFile(relativePath: string): string {
  return readVectorBytes(relativePath).toString();
}
