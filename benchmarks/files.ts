/**
 * `npm run bench -- files`: the command beside minisign, OpenSSL and the last release. Then many
 * calls at once, a browser, and with `--sweep` every size, beside that release.
 */

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildReleased, LAST_RELEASE } from '../scripts/past-release.ts';
import { runBenchmark } from './command.ts';
import { type RunInPage, withPage } from './files/browser.ts';
import type { Report, Request } from './files/calls.ts';
import { sweep } from './files/sweep.ts';
import { HASH_ALONE, type Tool, toolsIn, writeSmallFiles } from './files/tools.ts';
import { compileProbe } from './fresh-process.ts';
import { withLargeFile } from './large-file.ts';
import { median, secondsOf } from './measure.ts';
import { formatRatio, startTable } from './table.ts';

const TODAY = fileURLToPath(new URL('..', import.meta.url));
const LABEL_WIDTH = { label: 28 };

/** The tools take turns. Each ratio is a speed-up over the first. */
function compare(title: string, tools: Tool[], files: string[], rounds: number): void {
  const times = Array.from({ length: rounds }, () =>
    tools.map((tool) => {
      tool.clean(files);
      return [secondsOf(() => tool.sign(files)), secondsOf(() => tool.verify(files))];
    }),
  );
  const medianOf = (tool: number, job: number) => median(times.map((round) => round[tool][job]));
  const printRow = startTable([title], ['sign', 'verify'], { ...LABEL_WIDTH, figure: 15 });
  for (const [at, { name }] of tools.entries()) {
    const cells = [0, 1].map((job) => {
      const seconds = medianOf(at, job);
      return `${seconds.toFixed(2)} s (${formatRatio(medianOf(0, job) / seconds)})`;
    });
    printRow([name], cells);
  }
}

function compareCalls(released: string, rounds: number): void {
  const probe = compileProbe<Request, Report>(new URL('files/calls.ts', import.meta.url));
  const reports = Array.from({ length: rounds }, () =>
    [released, TODAY].map((folder) => probe({ folder })),
  );
  const printRow = startTable(['1,000 calls'], [LAST_RELEASE, 'today', 'speed-up'], { label: 48 });
  for (const job of Object.keys(reports[0][0])) {
    const [before, now] = [0, 1].map((at) => median(reports.map((round) => round[at][job])));
    printRow([job], [`${before.toFixed(0)} ms`, `${now.toFixed(0)} ms`, formatRatio(before / now)]);
  }
}

async function compareInBrowser(runInPage: RunInPage): Promise<void> {
  const ways = await withLargeFile(1000, (file) => runInPage(file, 'compareWays(3)'));
  const times = ways as [string, number][];
  const printRow = startTable(['A `File` of 1 GB in Chromium'], ['sign', 'speed-up']);
  for (const [name, time] of times) {
    printRow([name], [`${(time / 1000).toFixed(2)} s`, formatRatio(times[0][1] / time)]);
  }
}

await runBenchmark({ suite: 'files', flags: ['processes', 'sweep'] }, async (options) => {
  const { processes } = options;
  const released = buildReleased(LAST_RELEASE, 'prepare');
  await withLargeFile(1000, (file) => {
    const folder = join(file, '..');
    const { minisign, openssl, picnic } = toolsIn(folder);
    const ours = [
      picnic(LAST_RELEASE, released),
      picnic('picnic-pq', TODAY),
      picnic('picnic-pq --digest kt256', TODAY, '--digest', 'kt256'),
    ];
    compare('1 GB', [minisign, openssl, HASH_ALONE, ...ours], [file], processes);
    compare('1,000 files of 200 KB', [minisign, ...ours], writeSmallFiles(folder), processes);
  });
  compareCalls(released, processes);
  await withPage({ release: released, today: TODAY }, async (runInPage) => {
    await compareInBrowser(runInPage);
    if (options.sweep) {
      await sweep([released, TODAY], runInPage);
    }
  });
});
