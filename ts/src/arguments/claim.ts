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
