/**
 * `npm run bench -- timing`: does signing take another time with one fixed key than with random
 * keys? The method is that of dudect (Reparaz, Balasch and Verbauwhede, 2017).
 */

import { randomInt } from 'node:crypto';
import { createPicnic, type ParameterSetName, type Picnic } from 'picnic-pq';
import { runBenchmark } from './command.ts';
import { startTable } from './table.ts';

const KEYS = 512;
/** Interruptions only ever add time, so the slower calls are dropped from both classes alike. */
const KEPT_SHARE = 0.5;
/** The control adds this share of a call's time to one class, which the test must notice. */
const CONTROL_DELAY = 0.01;

interface Sample {
  readonly isFixed: boolean;
  readonly milliseconds: number;
}

function collect(picnic: Picnic, set: ParameterSetName, milliseconds: number): Sample[] {
  const message = new Uint8Array(32);
  const fixedKey = picnic.keygen(set).secretKey;
  // Both classes have as many arrays, so that the caches treat them alike.
  const keys = Array.from({ length: KEYS }, (_, at) =>
    (at % 2 ? picnic.keygen(set).secretKey : fixedKey).slice(),
  );
  const samples: Sample[] = [];
  for (const deadline = performance.now() + milliseconds; performance.now() < deadline; ) {
    const at = randomInt(KEYS);
    const start = performance.now();
    picnic.sign(message, keys[at]);
    samples.push({ milliseconds: performance.now() - start, isFixed: at % 2 === 0 });
  }
  return samples;
}

/** The mean of one class, and the square of its standard error. */
function summarise(samples: Sample[], ofFixed: boolean): { mean: number; error: number } {
  const times = samples
    .filter(({ isFixed }) => isFixed === ofFixed)
    .map((sample) => sample.milliseconds);
  const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
  const squares = times.reduce((sum, time) => sum + (time - mean) ** 2, 0);
  return { mean, error: squares / (times.length - 1) / times.length };
}

function welchT(samples: Sample[]): number {
  const kept = samples
    .toSorted((a, b) => a.milliseconds - b.milliseconds)
    .slice(0, KEPT_SHARE * samples.length);
  const [fixed, random] = [summarise(kept, true), summarise(kept, false)];
  return (fixed.mean - random.mean) / Math.sqrt(fixed.error + random.error);
}

function withDelay({ isFixed, milliseconds }: Sample): Sample {
  return { isFixed, milliseconds: milliseconds * (isFixed ? 1 + CONTROL_DELAY : 1) };
}

await runBenchmark({ suite: 'timing', flags: ['set', 'seconds'] }, (options) => {
  console.log("Welch's t for signing on wasm-simd. Beyond 4.5 either way, the times differ.");
  const picnic = createPicnic({ backend: 'wasm-simd' });
  const printRow = startTable(['set'], ['signatures', 't', `t with ${100 * CONTROL_DELAY}% added`]);
  for (const set of options.sets) {
    const samples = collect(picnic, set, options.millisecondsPerComparison);
    const statistics = [samples, samples.map(withDelay)].map((each) => welchT(each).toFixed(1));
    printRow([set], [String(samples.length), ...statistics]);
  }
});
