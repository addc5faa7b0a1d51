/** Known answers from other implementations. They lie beside the repository, not in it. */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeWith } from './prerequisites.ts';

const VECTORS_DIRECTORY = fileURLToPath(new URL('../../../shared/vectors', import.meta.url));

const VECTORS = {
  name: '../shared/vectors',
  isPresent: existsSync(VECTORS_DIRECTORY),
  // GitHub's machines have only the repository.
  isOptional: process.env.PICNIC_TEST_WITHOUT_VECTORS === 'true',
};

export function describeWithVectors(title: string, body: () => void): void {
  describeWith(VECTORS, title, body);
}

export function readVectorBytes(relativePath: string): Buffer {
  return readFileSync(join(VECTORS_DIRECTORY, relativePath));
}

export function readVectorFile(relativePath: string): string {
  return readVectorBytes(relativePath).toString();
}
