/**
 * `npm run bench -- picnic`: times the package beside the Rust crate. docs/reference/performance.md has the
 * method.
 */

import { writeFileSync } from 'node:fs';
import type { BackendName } from 'picnic-pq';
import { drawChart } from './chart.ts';
import { describeMachine, runBenchmark, withPeer } from './command.ts';
import { type Comparison, compare, speedUp } from './compare.ts';
import { backendContender, crateContender, OPERATIONS } from './contenders.ts';
import { usualBackends } from './options.ts';
import { formatRatio, startTable } from './table.ts';

const CHART_FILE = new URL('../docs/performance.svg', import.meta.url);

function portableKindOf(backend: BackendName): BackendName {
  return backend.startsWith('wasm') ? 'wasm-scalar' : 'native-portable';
}

function printVectorGains(comparisons: Comparison[], backends: BackendName[]): void {
  const vectorBackends = backends.filter(
    (backend) => backend !== portableKindOf(backend) && backends.includes(portableKindOf(backend)),
  );
  if (vectorBackends.length === 0) {
    return;
  }

  console.log('\nSpeed-up over native-portable or wasm-scalar, as sign / verify.');
  const printRow = startTable(['set'], vectorBackends, { figure: '0.00x / 0.00x'.length });
  for (const comparison of comparisons) {
    const gainsOf = (backend: BackendName) =>
      OPERATIONS.map((operation) =>
        formatRatio(speedUp(comparison, operation, backend, portableKindOf(backend))),
      ).join(' / ');
    printRow([comparison.set], vectorBackends.map(gainsOf));
  }
}

await runBenchmark(
  { suite: 'picnic', flags: ['set', 'backend', 'seconds', 'chart'] },
  async (options) => {
    const charted = usualBackends();
    if (options.chart && !charted.every((backend) => options.backends.includes(backend))) {
      throw new Error(`--chart needs the backends ${charted.join(' and ')}`);
    }

    console.log('Time for one operation, and speed-up over the crate picnic-bindings.');
    const comparisons = await withPeer((peer) =>
      compare([crateContender(peer), ...options.backends.map(backendContender)], options),
    );
    printVectorGains(comparisons, options.backends);
    if (options.chart) {
      writeFileSync(CHART_FILE, drawChart(comparisons, charted, describeMachine()));
    }
  },
);
