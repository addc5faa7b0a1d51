/**
 * `npm run bench -- document`: signing and verifying a 2 GB file, beside only reading and hashing
 * it, with each digest.
 */

import { runBenchmark } from './command.ts';
import type { Report, Request } from './document/one-pass.ts';
import { compileProbe } from './fresh-process.ts';
import { MEGABYTE, withLargeFile } from './large-file.ts';
import { formatRatio, startTable } from './table.ts';

const FILE_MEGABYTES = 2000;
const JOBS = ['hash', 'sign', 'verify'] as const;
const DIGESTS = ['shake256', 'sha512', 'kt256'] as const;
const CASES = DIGESTS.flatMap((digest) => JOBS.map((job) => ({ digest, job })));

await runBenchmark({ suite: 'document', flags: ['processes'] }, async ({ processes }) => {
  const probe = compileProbe<Request, Report>(new URL('document/one-pass.ts', import.meta.url));
  const rounds = await withLargeFile(FILE_MEGABYTES, (file) =>
    Array.from({ length: processes }, () => CASES.map((each) => probe({ ...each, file }))),
  );

  const fastest = CASES.map((_, at) => Math.min(...rounds.map((round) => round[at].milliseconds)));
  const printRow = startTable(['digest', '2 GB file'], ['time', 'over hash', 'peak memory']);
  for (const [at, { digest, job }] of CASES.entries()) {
    const peak = Math.max(...rounds.map((round) => round[at].peakBytes)) / MEGABYTE;
    const seconds = `${(fastest[at] / 1000).toFixed(2)} s`;
    const hashing = fastest[CASES.findIndex((each) => each.digest === digest)];
    printRow([digest, job], [seconds, formatRatio(fastest[at] / hashing), `${peak.toFixed(0)} MB`]);
  }
});
