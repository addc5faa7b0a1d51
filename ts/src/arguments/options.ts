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
  if (Object.prototype.toString.call(options) !== '[object Object]') {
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
