/** Each hostile file in the reader that is slowest for it, against 100 ms plus 25 times its hash. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOSTILE_FILES } from '../../tests/formats/support/hostile/index.ts';
import { genuineFiles, READERS } from '../../tests/formats/support/hostile/readers.ts';
import { compileProbe } from '../fresh-process.ts';
import { median } from '../measure.ts';
import type { Options } from '../options.ts';
import { startTable } from '../table.ts';
import type { Report, Request } from './read-once.ts';

const ALLOWANCE = { milliseconds: 100, hashes: 25 };
const HEAP_MEGABYTES = 256;

export async function printHostileCosts({ processes }: Options): Promise<void> {
  const probe = compileProbe<Request, Report>(new URL('read-once.ts', import.meta.url), [
    `--max-old-space-size=${HEAP_MEGABYTES}`,
  ]);
  const genuine = await genuineFiles();
  const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  const path = join(folder, 'hostile');
  const printRow = startTable(['file'], ['size', 'slowest reader', 'time', 'allowed', 'share'], {
    label: 44,
  });
  try {
    for (const { name, kind, make } of HOSTILE_FILES) {
      const file = make(genuine);
      writeFileSync(path, file);
      const costs = Object.keys(READERS[kind]).map((reader) => {
        const reports = Array.from({ length: processes }, () => probe({ path, kind, reader }));
        const hashing = Math.min(...reports.map((report) => report.hashing));
        const allowed = ALLOWANCE.milliseconds + ALLOWANCE.hashes * hashing;
        return { reader, time: median(reports.map((report) => report.reading)), allowed };
      });
      const [{ reader, time, allowed }] = costs.sort((a, b) => b.time - a.time);
      const times = [time, allowed].map((each) => `${each.toFixed(0)} ms`);
      const share = `${((100 * time) / allowed).toFixed(0)}%`;
      printRow([name], [`${Math.round(file.length / 1000)} KB`, reader, ...times, share]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
