import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const MEGABYTE = 1e6;

/** Runs `use` on a temporary file, in a folder that is removed afterwards. */
export async function withLargeFile<Result>(
  megabytes: number,
  use: (file: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  try {
    const file = join(folder, 'large.bin');
    const block = randomBytes(MEGABYTE);
    for (let written = 0; written < megabytes; written++) {
      appendFileSync(file, block);
    }
    return await use(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
