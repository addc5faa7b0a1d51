import { invalidArgument } from '../errors.ts';

// A registered symbol is the same in every copy of this file, such as the ESM and CommonJS builds.
const CLAIMED = Symbol.for('picnic-pq.claimed');

/** For objects that take no new property. */
const claimedHere = new WeakSet<object>();

/** Marks something that can serve only once. False if it was marked already. */
export function claim(object: object): boolean {
  if (Object.hasOwn(object, CLAIMED) || claimedHere.has(object)) {
    return false;
  }
  if (!Reflect.defineProperty(object, CLAIMED, { value: true, configurable: true })) {
    claimedHere.add(object);
  }
  return true;
}

export function unclaim(object: object): void {
  Reflect.deleteProperty(object, CLAIMED);
  claimedHere.delete(object);
}

/** Two users of one worker would each take the other's answers for their own. */
export function claimWorker<Checked extends { postMessage: unknown }>(worker: Checked): Checked {
  if (typeof worker?.postMessage !== 'function' || !claim(worker)) {
    throw invalidArgument('createWorker must return a new worker each time, and no promise.');
  }
  return worker;
}
