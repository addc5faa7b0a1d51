/**
 * `npm run check -- swifftx [BACKEND ...]`: the known answers that take too long for the tests, on
 * every backend or those named.
 */

import { readFileSync } from 'node:fs';
import { availableBackends, createLattice } from 'picnic-pq/lattice';
import { monteCarlo } from './swifftx-monte-carlo.ts';

const VECTORS = new URL('../../../shared/vectors/lattice/swifftx-vectors.json', import.meta.url);
const REPEATS_PER_UPDATE = 1 << 14;

const { monte_carlo: chain, one_gibibyte: long } = JSON.parse(readFileSync(VECTORS, 'utf8'));
const named = process.argv.slice(2);

function report(title: string, actual: string, expected: string): void {
  console.log(`${title}: ${actual === expected ? 'matches' : 'DIFFERS'}`);
  if (actual !== expected) {
    process.exitCode = 1;
  }
}

for (const backend of named.length > 0 ? named : availableBackends()) {
  const { swifftx, createSwifftx } = createLattice({ backend });
  for (const bits of [224, 256, 384, 512]) {
    for (const [rounds, expected] of Object.entries(chain.digest_after[bits])) {
      const actual = monteCarlo((data) => swifftx(data, { bits }), chain.seed, Number(rounds));
      report(`${backend}, ${bits} bits, ${rounds} rounds`, actual, expected);
    }

    const hash = createSwifftx({ bits });
    const piece = Buffer.from(long.text.repeat(REPEATS_PER_UPDATE));
    for (let done = 0; done < long.repeat; done += REPEATS_PER_UPDATE) {
      hash.update(piece);
    }
    const actual = Buffer.from(hash.digest()).toString('hex');
    report(`${backend}, ${bits} bits, one gibibyte`, actual, long.digest[bits]);
  }
}
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
