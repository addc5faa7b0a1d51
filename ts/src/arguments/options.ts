import { invalidArgument } from '../errors.ts';

/**
 * Refuses unknown options: a mistyped `context` must not quietly sign without one. Gives a copy, so
 * that each getter runs once, and before any bytes are looked at.
 */
export function checkOptions<Options extends object>(
  options: Options,
  known: readonly (keyof Options & string)[],
): Options {
  const knownNames = known.join(', ');
  if (!isRecord(options as unknown)) {
    throw invalidArgument(`The options must be an object: { ${knownNames} }.`);
  }
  for (const name in options) {
    if (!known.includes(name)) {
      throw invalidArgument(`Unknown option "${name}". The options are: ${knownNames}.`);
    }
  }
  const checked: Partial<Options> = {};
  for (const name of known) {
    const value = options[name];
    if (value !== undefined) {
      checked[name] = value;
    }
  }
  return checked as Options;
}

/** An object of any realm that is not an array, bytes, a Map or the like. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}
