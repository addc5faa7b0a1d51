/** `npm run bench:floor`: our time as a multiple of the time that Keccak alone would take. */

import { createHash } from 'node:crypto';
import { parameterSets } from 'picnic-pq';
import { runBenchmark } from './command.ts';
import { backendContender, OPERATIONS, workloadFor } from './contenders.ts';
import {
  countPermutations,
  KINDS,
  PERMUTATIONS_PER_UNIT,
  permutationTimers,
} from './floor/probes.ts';
import { fastestTimes, timerFor } from './measure.ts';
import { usualBackends } from './options.ts';
import { formatRatio, startTable } from './table.ts';

const SHAKE128_BLOCK_BYTES = 168;

const formatNanoseconds = (milliseconds: number): string =>
  `${Math.round((1e6 * milliseconds) / PERMUTATIONS_PER_UNIT)} ns`;

await runBenchmark({ script: 'bench:floor', flags: ['set', 'seconds'] }, async (options) => {
  const counts = countPermutations();
  const backends = usualBackends();
  const sponge = createHash('shake128');
  const blocks = new Uint8Array(PERMUTATIONS_PER_UNIT * SHAKE128_BLOCK_BYTES);
  const bare = [...backends.flatMap(permutationTimers), timerFor(() => sponge.update(blocks))];
  const costs = await fastestTimes(bare, 4 * options.millisecondsPerComparison);
  const costsOf = (backend: number) =>
    costs.slice(KINDS.length * backend, KINDS.length * (backend + 1));

  const printCosts = startTable(['one permutation'], ['single', 'in lanes']);
  for (const [index, backend] of backends.entries()) {
    printCosts([backend], costsOf(index).map(formatNanoseconds));
  }
  printCosts(['node:crypto'], [formatNanoseconds(costs[costs.length - 1]), '']);

  const printRow = startTable(['set', 'operation'], ['single', 'in lanes', ...backends]);
  for (const set of options.sets) {
    const workload = workloadFor(set);
    for (const operation of OPERATIONS) {
      const { single, lanes } = counts[parameterSets[set].id][operation];
      const timers = backends.map((backend) => backendContender(backend)[operation](workload));
      const times = await fastestTimes(timers, options.millisecondsPerComparison);
      const multiples = times.map((time, index) => {
        const [singleCost, lanesCost] = costsOf(index);
        return (time * PERMUTATIONS_PER_UNIT) / (single * singleCost + lanes * lanesCost);
      });
      printRow([set, operation], [String(single), String(lanes), ...multiples.map(formatRatio)]);
    }
  }
});
