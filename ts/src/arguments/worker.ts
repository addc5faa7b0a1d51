import { invalidArgument } from '../errors.ts';
import { claim } from './claim.ts';

/** Two users of one worker would each take the other's answers for their own. */
export function claimWorker<Checked extends { postMessage: unknown }>(worker: Checked): Checked {
  if (typeof worker?.postMessage !== 'function' || !claim(worker)) {
    throw invalidArgument('createWorker must return a new worker each time, and no promise.');
  }
  return worker;
}
