/** `npm run bench -- keygen`: the time to make a key pair. */

import { createPicnic } from 'picnic-pq';
import { runBenchmark } from './command.ts';
import { fastestTimes, timerFor } from './measure.ts';
import { usualBackends } from './options.ts';
import { startTable } from './table.ts';

const formatMicroseconds = (milliseconds: number): string =>
  `${(1000 * milliseconds).toFixed(0)} µs`;

await runBenchmark(
  { suite: 'keygen', flags: ['set', 'backend', 'seconds'], defaultBackends: usualBackends() },
  async ({ sets, backends, millisecondsPerComparison }) => {
    const contenders = backends.map((backend) => createPicnic({ backend }));
    const printRow = startTable(['set'], backends);
    for (const set of sets) {
      const timers = contenders.map((picnic) => timerFor(() => picnic.keygen(set)));
      const times = await fastestTimes(timers, millisecondsPerComparison);
      printRow([set], times.map(formatMicroseconds));
    }
  },
);
