/** Times every set, and posts each result as it comes. */

import { keygen, type ParameterSet, parameterSets, sign, verify } from 'picnic-pq';

export interface Timing {
  readonly set: ParameterSet;
  /** Milliseconds. */
  readonly sign: number;
  readonly verify: number;
  /** The mean length of a signature. */
  readonly bytes: number;
}

const SAMPLES = 5;
/** A browser's clock may tick only once a millisecond, so quick calls are timed in groups. */
const SAMPLE_MILLISECONDS = 20;

const message = new Uint8Array(32);

/** Whatever else the device is doing can only add to a time. */
function bestTime(work: () => void): number {
  const samples = Array.from({ length: SAMPLES }, () => {
    const start = performance.now();
    let calls = 0;
    do {
      work();
      calls++;
    } while (performance.now() - start < SAMPLE_MILLISECONDS);
    return (performance.now() - start) / calls;
  });
  return Math.min(...samples);
}

function measure(set: ParameterSet): Timing {
  const { secretKey, publicKey } = keygen(set.name);
  const signature = sign(message, secretKey);
  const lengths: number[] = [];
  const signing = bestTime(() => lengths.push(sign(message, secretKey).length));
  const verifying = bestTime(() => {
    if (!verify(signature, message, publicKey)) {
      throw new Error(`A signature of ${set.name} did not verify.`);
    }
  });
  const bytes = lengths.reduce((sum, length) => sum + length) / lengths.length;
  return { set, sign: signing, verify: verifying, bytes };
}

const sets = Object.values(parameterSets);
// The first runs are slow, until the browser has optimised the module.
measure(sets[0]);
for (const set of sets) {
  postMessage(measure(set));
}
