import { invalidArgument } from '../errors.ts';

export function checkCount(value: number, name: string, minimum: number): void {
  if (!Number.isSafeInteger(value) || value < minimum) {
    throw invalidArgument(`${name} must be a whole number, at least ${minimum}.`);
  }
}

export function checkRange(
  value: number,
  name: string,
  least: number,
  most: number,
  reason = '',
): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw invalidArgument(`${name} must be a whole number from ${least} to ${most}${reason}.`);
  }
}

export function checkFunction(value: unknown, name: string): void {
  if (value !== undefined && typeof value !== 'function') {
    throw invalidArgument(`${name} must be a function.`);
  }
}

/** Goes by shape, since a signal may come from another realm. */
export function checkSignal(signal: AbortSignal | undefined): void {
  const isSignal =
    typeof signal?.aborted === 'boolean' &&
    typeof signal.addEventListener === 'function' &&
    typeof signal.removeEventListener === 'function';
  if (signal !== undefined && !isSignal) {
    throw invalidArgument("signal must be an AbortSignal, such as an AbortController's signal.");
  }
}

/** Strings and bytes are iterable too, but are one item that was not put in a list. */
export function checkSource(source: unknown): void {
  const isList = typeof source === 'object' && source !== null && !ArrayBuffer.isView(source);
  if (!isList || !isIterable(source)) {
    throw invalidArgument('A batch must be an array, an iterable or an async iterable of items.');
  }
}

function isIterable(source: Partial<Iterable<unknown> & AsyncIterable<unknown>>): boolean {
  return typeof (source[Symbol.asyncIterator] ?? source[Symbol.iterator]) === 'function';
}

/** Gives a copy. An array's holes become undefined in it, and so are not passed over. */
export function checkList<Item>(list: readonly Item[], name: string, items: string): Item[] {
  if (!Array.isArray(list)) {
    throw invalidArgument(`${name} must be an array, of ${items}.`);
  }
  return Array.from(list);
}

/** A string such as 'false' must not switch something on. */
export function checkFlag(value: unknown, name: string): boolean {
  if (value !== undefined && typeof value !== 'boolean') {
    throw invalidArgument(`${name} must be true or false.`);
  }
  return value === true;
}

/** An invalid date compares as neither earlier nor later, so it would pass for any time. */
export function checkDate(value: Date, name: string): Date {
  if (Object.prototype.toString.call(value) !== '[object Date]' || Number.isNaN(value.getTime())) {
    throw invalidArgument(`${name} must be a valid Date.`);
  }
  return value;
}
