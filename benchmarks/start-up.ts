/**
 * `npm run bench -- start-up`: the first verification in a process, as a multiple of a warm one,
 * and the command's as a multiple of an empty script.
 */

import { availableBackends } from 'picnic-pq';
import { runBenchmark } from './command.ts';
import { workloadFor } from './contenders.ts';
import { compileProbe } from './fresh-process.ts';
import { median } from './measure.ts';
import { compareCommand } from './start-up/command-verify.ts';
import type { Report, Request, Route } from './start-up/first-verify.ts';
import { formatTime, SPEED_UP_WIDTH, startTable } from './table.ts';

const ROUTES: Route[] = ['wasm-simd', 'default', 'picnic-pq/verify'];

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

/** Medians, because a user gets one process and not the fastest of several. */
function summarise(reports: Report[]): string {
  const first = median(reports.map((report) => report.first));
  const warm = median(reports.map((report) => report.warm));
  return `${formatTime(first)} (${(first / warm).toFixed(1)}x)`;
}

await runBenchmark({ suite: 'start-up', flags: ['set', 'processes'] }, (options) => {
  const probe = compileProbe<Request, Report>(new URL('start-up/first-verify.ts', import.meta.url));
  console.log('Median time for the first verification, and its multiple of a warm one.');
  console.log(`The default backend is ${availableBackends()[0]}.`);
  const printRow = startTable(['set'], ROUTES, { figure: SPEED_UP_WIDTH });

  for (const set of options.sets) {
    const { signature, message, publicKey } = workloadFor(set);
    const inputs = { signature: hex(signature), message: hex(message), publicKey: hex(publicKey) };
    const rounds = Array.from({ length: options.processes }, () =>
      ROUTES.map((route) => probe({ route, ...inputs })),
    );
    const reportsByRoute = ROUTES.map((_, at) => rounds.map((round) => round[at]));
    printRow([set], reportsByRoute.map(summarise));
  }
  compareCommand(options.sets, options.processes);
});
