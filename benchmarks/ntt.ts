/**
 * `npm run bench -- ntt`: the transforms with each reduction, and BCNS, beside the portable code.
 */

import { randomBytes, randomInt } from 'node:crypto';
import { availableBackends, createLattice, type Lattice } from 'picnic-pq/lattice';
import { runBenchmark } from './command.ts';
import { fastestTimes, timerFor } from './measure.ts';
import type { Settings } from './options.ts';
import { startTable, timesWithSpeedUps } from './table.ts';

const SETTINGS: Settings = { suite: 'ntt', flags: ['backend', 'seconds'] };
const Q = 2013265921;

/** Prepares, and gives what is to be timed. */
type Task = (lattice: Lattice) => () => unknown;

/** The tasks of one comparison, by name. They take turns, on every backend. */
type Comparison = Record<string, Task>;

function reductions(operation: 'forward' | 'inverse' | 'multiply', n: number): Comparison {
  const [a, b] = [0, 1].map(() => Uint32Array.from({ length: n }, () => randomInt(Q)));
  const tasks: Comparison = {};
  for (const reduction of ['barrett', 'montgomery'] as const) {
    tasks[`${operation} ${n}, ${reduction}`] = ({ createNtt }) => {
      const ntt = createNtt({ n, q: Q, reduction });
      return () => ntt[operation](a, b);
    };
  }
  return tasks;
}

function exchange(): Comparison {
  const { bcns: first } = createLattice();
  const seed = randomBytes(first.lengths.seed);
  const coins = randomBytes(first.lengths.coins);
  const { secretKey, publicKey } = first.keygen();
  const { cipherText } = first.encapsulate(publicKey);
  const task =
    (run: (bcns: Lattice['bcns']) => unknown): Task =>
    (lattice) =>
    () =>
      run(lattice.bcns);
  return {
    'bcns keygen': task((bcns) => bcns.keygen()),
    'bcns keygen, given seed': task((bcns) => bcns.keygen({ seed })),
    'bcns encapsulate': task((bcns) => bcns.encapsulate(publicKey)),
    'bcns encapsulate, given coins': task((bcns) => bcns.encapsulate(publicKey, { coins })),
    'bcns decapsulate': task((bcns) => bcns.decapsulate(cipherText, secretKey)),
  };
}

function microseconds(milliseconds: number): string {
  return (1000 * milliseconds).toFixed(milliseconds < 0.1 ? 1 : 0);
}

await runBenchmark(SETTINGS, async (options) => {
  const portable = availableBackends().includes('native-portable')
    ? 'native-portable'
    : 'wasm-scalar';
  const backends = [...new Set([portable, ...options.backends] as const)];
  const lattices = backends.map((backend) => createLattice({ backend }));
  console.log(`Microseconds for a call, and the speed-up over ${portable}. q = ${Q}.`);
  const printRow = startTable(['operation'], backends, { label: 29, figure: 14 });

  const comparisons = [
    reductions('forward', 1024),
    reductions('inverse', 1024),
    reductions('multiply', 1024),
    reductions('multiply', 65536),
    exchange(),
  ];
  for (const comparison of comparisons) {
    const timers = Object.values(comparison).flatMap((task) => lattices.map(task).map(timerFor));
    const times = await fastestTimes(timers, options.millisecondsPerComparison);
    for (const name of Object.keys(comparison)) {
      printRow([name], timesWithSpeedUps(times.splice(0, lattices.length), microseconds));
    }
  }
});
