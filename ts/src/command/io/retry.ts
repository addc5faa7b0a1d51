import { setTimeout } from 'node:timers/promises';
import { Failure } from '../failure.ts';

/** Each lost attempt is another command's success, so this many can run at once. */
const MAX_ATTEMPTS = 500;
const MAX_PAUSE_IN_ATTEMPTS = 8;

/** Starts `work` again whenever another command was quicker to change one of its files. */
export async function untilUndisturbed<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempts = 1; ; attempts++) {
    const start = performance.now();
    try {
      return await work();
    } catch (error) {
      const isLost = error instanceof Failure && error.code === 'ERR_INPUT_CHANGED';
      if (!isLost || attempts === MAX_ATTEMPTS) {
        throw error;
      }
    }
    const spread = Math.min(attempts, MAX_PAUSE_IN_ATTEMPTS);
    await setTimeout(Math.random() * spread * (performance.now() - start));
  }
}
