/** How anything is timed. Nothing here needs Node, so a browser can use the same method. */

/** Does an operation `count` times and gives the milliseconds that took. */
export type Timer = (count: number) => number | Promise<number>;

/** Long against the clock's resolution, yet short enough that some runs escape interruption. */
const RUN_MILLISECONDS = 4;
const WARM_UP_SHARE = 0.2;
const MINIMUM_ROUNDS = 3;

export function timerFor(operation: () => unknown): Timer {
  return (count) => {
    // The other contenders have had the caches since this one's last turn.
    operation();
    const start = performance.now();
    for (let done = 0; done < count; done++) {
      operation();
    }
    return performance.now() - start;
  };
}

/**
 * The milliseconds that one operation took in each timer's fastest run. The timers take turns, so
 * that a change in the machine's load or clock speed falls on all of them alike.
 */
export async function fastestTimes(timers: Timer[], budgetMilliseconds: number): Promise<number[]> {
  const deadline = performance.now() + budgetMilliseconds;

  const counts: number[] = [];
  for (const timer of timers) {
    const estimate = await warmUp(timer, (WARM_UP_SHARE * budgetMilliseconds) / timers.length);
    counts.push(Math.ceil(RUN_MILLISECONDS / estimate));
  }

  const fastest = timers.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < MINIMUM_ROUNDS || performance.now() < deadline; round++) {
    for (const [index, timer] of timers.entries()) {
      const perOperation = (await timer(counts[index])) / counts[index];
      fastest[index] = Math.min(fastest[index], perOperation);
    }
  }
  return fastest;
}

/** Lets the engine optimise the code, and estimates the milliseconds that one operation takes. */
async function warmUp(timer: Timer, milliseconds: number): Promise<number> {
  // The first call may compile a module and derive constants, which would spoil the estimate.
  await timer(1);

  // By this clock, because a timer may spend far longer than it reports.
  const deadline = performance.now() + milliseconds;
  let operations = 0;
  let elapsed = 0;
  do {
    elapsed += await timer(1);
    operations++;
  } while (performance.now() < deadline);
  return elapsed / operations;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function asyncTimerFor(operation: () => Promise<unknown>): Timer {
  return async (count) => {
    await operation();
    const start = performance.now();
    for (let done = 0; done < count; done++) {
      await operation();
    }
    return performance.now() - start;
  };
}

/** For work that is long enough to be timed once. */
export function secondsOf(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}
