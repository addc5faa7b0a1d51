/** `npm run bench -- messages`: time and memory as the message grows. */

import { type ParameterSetName, sign } from 'picnic-pq';
import { runBenchmark } from './command.ts';
import { backendContender, OPERATIONS, type Workload, workloadFor } from './contenders.ts';
import { compileProbe } from './fresh-process.ts';
import { MEGABYTE } from './large-file.ts';
import { fastestTimes, median } from './measure.ts';
import type { Request } from './messages/added-memory.ts';
import { type Options, type Settings, usualBackends } from './options.ts';
import { formatTime, startTable } from './table.ts';

const SIZES_IN_MEGABYTES = [1, 10, 100];

const SETTINGS: Settings = {
  suite: 'messages',
  flags: ['set', 'backend', 'seconds', 'processes'],
  defaultSets: ['picnic-L1-FS'],
  defaultBackends: usualBackends(),
};

function largeWorkload(set: ParameterSetName, megabytes: number): Workload {
  const { secretKey, publicKey } = workloadFor(set);
  const message = new Uint8Array(megabytes * MEGABYTE).fill(1);
  return { secretKey, publicKey, message, signature: sign(message, secretKey) };
}

function measureMemory({ sets, backends, processes }: Options) {
  const probe = compileProbe<Request, number>(new URL('messages/added-memory.ts', import.meta.url));
  return sets.flatMap((set) =>
    backends.map((backend) => {
      const addedBytes = SIZES_IN_MEGABYTES.map((megabytes) => {
        const request = { set, backend, messageBytes: megabytes * MEGABYTE };
        return median(Array.from({ length: processes }, () => probe(request)));
      });
      return { set, backend, addedBytes };
    }),
  );
}

await runBenchmark(SETTINGS, async (options) => {
  console.log("Time for each MB, and the process's peak memory beyond the message.");
  const printRow = startTable(['set', 'backend'], ['message', ...OPERATIONS, 'memory']);

  for (const { set, backend, addedBytes } of measureMemory(options)) {
    const contender = backendContender(backend);
    const workloads = SIZES_IN_MEGABYTES.map((megabytes) => largeWorkload(set, megabytes));
    const budget = options.millisecondsPerComparison;
    const signing = await fastestTimes(workloads.map(contender.sign), budget);
    const verifying = await fastestTimes(workloads.map(contender.verify), budget);

    for (const [at, megabytes] of SIZES_IN_MEGABYTES.entries()) {
      const times = [signing[at], verifying[at]].map((time) => formatTime(time / megabytes));
      const memory = `${(addedBytes[at] / MEGABYTE).toFixed(1)} MB`;
      printRow([set, backend], [`${megabytes} MB`, ...times, memory]);
    }
  }
});
