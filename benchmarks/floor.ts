/** `npm run bench -- floor`: our time as a multiple of the time that Keccak alone would take. */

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
import { EXTENDED_BACKENDS, usualBackends } from './options.ts';
import { formatRatio, startTable } from './table.ts';

const SHAKE128_BLOCK_BYTES = 168;

const formatNanoseconds = (milliseconds: number): string =>
  `${Math.round((1e6 * milliseconds) / PERMUTATIONS_PER_UNIT)} ns`;

await runBenchmark({ suite: 'floor', flags: ['set', 'seconds'] }, async (options) => {
  const counts = countPermutations();
  const backends = usualBackends().flatMap((backend) => {
    const extended = EXTENDED_BACKENDS[backend];
    return extended ? [extended, backend] : [backend];
  });
  const sponge = createHash('shake128');
  const blocks = new Uint8Array(PERMUTATIONS_PER_UNIT * SHAKE128_BLOCK_BYTES);
  const bare = [...backends.flatMap(permutationTimers), timerFor(() => sponge.update(blocks))];

  // The permutations take turns with the operations, so that a busy spell cannot lift the floor.
  const rows = options.sets.flatMap((set) => OPERATIONS.map((operation) => ({ set, operation })));
  const timers = rows.flatMap(({ set, operation }) =>
    backends.map((backend) => backendContender(backend)[operation](workloadFor(set))),
  );
  const allTimes = await fastestTimes(
    [...bare, ...timers],
    rows.length * options.millisecondsPerComparison,
  );
  const lowestCosts = allTimes.splice(0, bare.length);
  const costsOf = (backend: number) =>
    lowestCosts.slice(KINDS.length * backend, KINDS.length * (backend + 1));

  const printCosts = startTable(['one permutation'], ['single', 'in lanes']);
  for (const [index, backend] of backends.entries()) {
    printCosts([backend], costsOf(index).map(formatNanoseconds));
  }
  printCosts(['node:crypto'], [formatNanoseconds(lowestCosts[bare.length - 1]), '']);

  const printRow = startTable(['set', 'operation'], ['single', 'in lanes', ...backends]);
  for (const { set, operation } of rows) {
    const times = allTimes.splice(0, backends.length);
    const { single, lanes } = counts[parameterSets[set].id][operation];
    const multiples = times.map((time, index) => {
      const [singleCost, lanesCost] = costsOf(index);
      return (time * PERMUTATIONS_PER_UNIT) / (single * singleCost + lanes * lanesCost);
    });
    printRow([set, operation], [String(single), String(lanes), ...multiples.map(formatRatio)]);
  }
});
