/**
 * `npm run bench -- picnic`: times the package beside the Rust crate. docs/reference/performance.md has the
 * method.
 */

import { writeFileSync } from 'node:fs';
import type { BackendName } from 'picnic-pq';
import { drawChart } from './chart.ts';
import { describeMachine, runBenchmark, withPeer } from './command.ts';
import { type Comparison, compare } from './compare.ts';
import { backendContender, crateContender } from './contenders.ts';
import { EXTENDED_BACKENDS, usualBackends } from './options.ts';
import { printGains } from './picnic/gains.ts';
import { releasedContenders, releasedName } from './picnic/release.ts';

const CHART_FILE = new URL('../docs/performance.svg', import.meta.url);

function portableKindOf(backend: BackendName): BackendName {
  return backend.startsWith('wasm') ? 'wasm-scalar' : 'native-portable';
}

function printAllGains(comparisons: Comparison[], backends: BackendName[]): void {
  const printOver = (title: string, baselineOf: (backend: BackendName) => string) => {
    const pairings = backends.map((contender) => ({ contender, baseline: baselineOf(contender) }));
    printGains(`Speed-up over ${title}`, comparisons, pairings);
  };
  printOver('the crate', () => 'crate');
  printOver('native-portable or wasm-scalar', portableKindOf);
  printOver('the backend that it extends', (backend) => EXTENDED_BACKENDS[backend] ?? backend);
  printOver("the last release's same backend", releasedName);
}

await runBenchmark(
  { suite: 'picnic', flags: ['set', 'backend', 'seconds', 'release', 'chart'] },
  async (options) => {
    const charted = usualBackends();
    if (options.chart && !charted.every((backend) => options.backends.includes(backend))) {
      throw new Error(`--chart needs the backends ${charted.join(' and ')}`);
    }

    const released = options.release ? await releasedContenders(options.backends) : [];
    console.log('Time for one operation, and speed-up over the crate picnic-bindings.');
    const comparisons = await withPeer((peer) =>
      compare(
        [crateContender(peer), ...options.backends.map(backendContender), ...released],
        options,
      ),
    );
    printAllGains(comparisons, options.backends);
    if (options.chart) {
      writeFileSync(CHART_FILE, drawChart(comparisons, charted, describeMachine()));
    }
  },
);
