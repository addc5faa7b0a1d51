/** The probe that hostile-costs.ts runs: one file through one reader, in a process of its own. */

import { readFileSync } from 'node:fs';
import { PicnicError } from 'picnic-pq';
import { createHash } from '../../dist/esm/formats/hashes.js';
import {
  type Genuine,
  genuineFiles,
  READERS,
} from '../../tests/formats/support/hostile/readers.ts';

export interface Request {
  readonly path: string;
  readonly kind: keyof typeof READERS;
  readonly reader: string;
}

/** In milliseconds. */
export interface Report {
  readonly reading: number;
  readonly hashing: number;
}

type Read = (file: Uint8Array, genuine: Genuine) => unknown;

const { path, kind, reader }: Request = JSON.parse(readFileSync(0, 'utf8'));
const file = readFileSync(path);
// This also starts the engine, which is the cost of a process and not of a file.
const genuine = await genuineFiles();

const start = performance.now();
try {
  await (READERS[kind] as Record<string, Read>)[reader](file, genuine);
} catch (error) {
  if (!(error instanceof PicnicError)) {
    throw error;
  }
}
const read = performance.now();
createHash('SHAKE256').update(file);
const report: Report = { reading: read - start, hashing: performance.now() - read };
console.log(JSON.stringify(report));
