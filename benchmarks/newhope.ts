/**
 * `npm run bench -- newhope`: NewHope through the public API, beside the Rust crate
 * `pqcrypto-newhope`.
 */

import { createLattice, type NewHope } from 'picnic-pq/lattice';
import { runBenchmark } from './command.ts';
import { startCrate } from './crate-process.ts';
import { fastestTimes, timerFor } from './measure.ts';
import { usualBackends } from './options.ts';
import { SPEED_UP_WIDTH, startTable, timesWithSpeedUps } from './table.ts';

const SCHEMES = ['newhope1024', 'newhope512', 'newhope1024cpa', 'newhope512cpa'] as const;
const OPERATIONS = ['keygen', 'encapsulate', 'decapsulate'] as const;

/** Both sides draw their own randomness and return new keys, ciphertexts and secrets. */
function operationsOf(kem: NewHope): Record<(typeof OPERATIONS)[number], () => unknown> {
  const { secretKey, publicKey } = kem.keygen();
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
  if (Buffer.compare(kem.decapsulate(cipherText, secretKey), sharedSecret) !== 0) {
    throw new Error('The two sides disagree');
  }
  return {
    keygen: () => kem.keygen(),
    encapsulate: () => kem.encapsulate(publicKey),
    decapsulate: () => kem.decapsulate(cipherText, secretKey),
  };
}

function formatMicroseconds(milliseconds: number): string {
  return `${(1000 * milliseconds).toFixed(1)} µs`;
}

await runBenchmark(
  { suite: 'newhope', flags: ['backend', 'seconds'], defaultBackends: usualBackends() },
  async ({ backends, millisecondsPerComparison }) => {
    console.error('Building the crate with Cargo.');
    const peer = await startCrate(new URL('newhope-peer', import.meta.url), 'newhope-peer');
    try {
      console.log('Time for one operation, and speed-up over the crate pqcrypto-newhope.');
      const lattices = backends.map((backend) => createLattice({ backend }));
      const printRow = startTable(['scheme', 'operation'], ['crate', ...backends], {
        figure: SPEED_UP_WIDTH,
      });
      for (const scheme of SCHEMES) {
        for (const operation of OPERATIONS) {
          const timers = lattices.map((each) => timerFor(operationsOf(each[scheme])[operation]));
          const times = await fastestTimes(
            [(count) => peer.time(`${scheme} ${operation} ${count}`), ...timers],
            millisecondsPerComparison,
          );
          printRow([scheme, operation], timesWithSpeedUps(times, formatMicroseconds));
        }
      }
    } finally {
      peer.close();
    }
  },
);
