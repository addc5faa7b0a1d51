/** `npm run bench -- swifftx`: SWIFFTX's time, as a multiple of a SHAKE128 block in node:crypto. */

import { createHash } from 'node:crypto';
import { createLattice } from 'picnic-pq/lattice';
import { runBenchmark } from './command.ts';
import { fastestTimes, timerFor } from './measure.ts';
import { formatRatio, SPEED_UP_WIDTH, startTable } from './table.ts';

const BLOCKS = 256;
const SHAKE128_BLOCK_BYTES = 168;
const MESSAGE_BLOCK_BYTES = 175;

const sample = (outputLength: number): Buffer =>
  createHash('shake128', { outputLength }).update('swifftx').digest();

const formatNanoseconds = (milliseconds: number): string => `${Math.round(1e6 * milliseconds)} ns`;

await runBenchmark({ suite: 'swifftx', flags: ['backend', 'seconds'] }, async (options) => {
  const sponge = createHash('shake128');
  const spongeInput = sample(BLOCKS * SHAKE128_BLOCK_BYTES);
  const blocks = sample(BLOCKS * 256);
  const longMessage = sample(BLOCKS * MESSAGE_BLOCK_BYTES);
  const shortMessage = sample(64);

  const printRow = startTable(
    ['backend'],
    ['SHAKE128 block', 'swifftxCompress', 'swifft', 'long hash', '64-byte hash'],
    { label: 15, figure: SPEED_UP_WIDTH },
  );
  for (const backend of options.backends) {
    const { swifft, swifftx, swifftxCompress } = createLattice({ backend });
    const operations = [
      () => swifftx(shortMessage),
      () => sponge.update(spongeInput),
      () => swifftxCompress(blocks),
      () => swifft(blocks),
      () => swifftx(longMessage),
    ];
    const [short, shake, ...others] = await fastestTimes(
      operations.map(timerFor),
      options.millisecondsPerComparison,
    );
    const compared = others.map(
      (time) => `${formatNanoseconds(time / BLOCKS)} (${formatRatio(time / shake)})`,
    );
    printRow([backend], [formatNanoseconds(shake / BLOCKS), ...compared, formatNanoseconds(short)]);
  }
});
