import { invalidArgument } from '../errors.ts';

/** Refuses unknown options: a mistyped `context` must not quietly sign without one. */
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
  return options;
}
